import { baseName } from '../../../paths/path.ts';
import {
  code,
  exec,
  flag,
  inert,
  install,
  many,
  program,
  remove,
  runLibrary,
  runProject,
  type Spec,
  subcommand,
  values,
  withText,
} from '../../../spec/index.ts';
import { loaded } from '../shared/project.ts';
import { isAtHand } from './at-hand.ts';
import { MANAGER_OPTIONS } from './packages.ts';

// npx and its kin: they run a tool of the project's, and fetch it when it is not there.

const COMMANDS_OF_PACKAGES: Readonly<Record<string, string>> = {
  '@biomejs/biome': 'biome',
  '@playwright/test': 'playwright',
  '@angular/cli': 'ng',
  '@changesets/cli': 'changeset',
};

/** `fetches`: it never looks among the project's tools. */
export function packageRunner(manager: string, { fetches = false } = {}): Spec {
  return subcommand({
    syntax: 'posix',
    options: {
      ...MANAGER_OPTIONS,
      '-y --yes --bun -b -v --workspaces': inert,
      '--no --no-install': flag('localOnly'),
      '-w --workspace': loaded,
      '-p --package': values('packages'),
      '-c --call': values('calls'),
    },
    operands: { words: many() },
    effects: ({ words: [first, ...rest], packages, calls, localOnly }, call) => {
      const fetched = packages.length > 0 && install(manager, packages);
      const shell = calls.map((text) => code('sh', text, { projectTools: true }));
      if (!first) return [fetched, shell];
      const unversioned = first.text.replace(/(?<=.)@[^/]*$/, '');
      const name = Object.hasOwn(COMMANDS_OF_PACKAGES, unversioned) ? COMMANDS_OF_PACKAGES[unversioned] : undefined;
      const command = name ?? unversioned;
      const isLocal = localOnly || (!fetches && unversioned === first.text && isAtHand(command, call));
      // npm takes a `--` after the command for itself.
      const args = rest[0]?.text === '--' ? rest.slice(1) : rest;
      return [
        fetched || (isLocal ? runProject(baseName(command)) : install(manager, [first])),
        shell,
        exec([withText(first, baseName(command)), ...args], { projectTools: true }),
      ];
    },
  });
}

export const npx = program('npx', {
  ...packageRunner('npm'),
  examples: {
    'npx jest': [runProject('jest')],
    'npx -y jest@latest': [install('npm', ['jest@latest']), runProject('jest')],
    'npx cowsay hi': [install('npm', ['cowsay']), runLibrary('cowsay')],
    'npx rimraf src': [runProject('rimraf'), remove('src', { recursive: true })],
    "npx -c 'rm a'": [remove('a')],
  },
});

export const bunx = program('bunx', { ...packageRunner('bun'), examples: { 'bunx --bun jest': [runProject('jest')] } });

export const pnpx = program('pnpx', {
  ...packageRunner('pnpm', { fetches: true }),
  examples: { 'pnpx jest': [install('pnpm', ['jest']), runProject('jest')] },
});
