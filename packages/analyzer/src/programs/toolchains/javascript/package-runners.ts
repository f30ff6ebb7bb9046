import { baseName } from '../../../paths/path.ts';
import {
  type Call,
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
  setOf,
  subcommand,
  values,
  withText,
} from '../../../spec/index.ts';
import { foldersUpward } from '../shared/folders.ts';
import { loaded } from '../shared/project.ts';
import { MANAGER_OPTIONS } from './packages.ts';

// npx and its kin: they run a tool of the project's, and fetch it when it is not there.

/** Published under the same name as their command, and described by a spec here or elsewhere. */
const WELL_KNOWN_TOOLS = `tsc tsgo vue-tsc tsx ts-node node bun vitest jest mocha ava playwright cypress c8 nyc eslint
  oxlint stylelint prettier biome markdownlint markdownlint-cli2 cspell knip madge depcheck publint svelte-check vite
  next nuxt nuxi astro svelte-kit ng storybook turbo nx lerna esbuild webpack rollup tsup tsdown swc babel tailwindcss
  postcss sass typedoc rimraf cross-env concurrently npm-run-all commitlint lint-staged changeset prisma drizzle-kit
  knex sequelize sequelize-cli typeorm pyright wrangler vercel netlify firebase supabase cdk`;

const COMMANDS_OF_PACKAGES: Readonly<Record<string, string>> = {
  '@biomejs/biome': 'biome',
  '@playwright/test': 'playwright',
  '@angular/cli': 'ng',
  '@changesets/cli': 'changeset',
};

export function isAtHand(name: string, call: Call): boolean {
  if (setOf(WELL_KNOWN_TOOLS).has(name)) return true;
  return foldersUpward(call).some((folder) => call.typeOf(`${folder}/node_modules/.bin/${name}`) === 'file');
}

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
        fetched || (!isLocal && install(manager, [first])),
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
    'npx rimraf src': [remove('src', { recursive: true })],
    "npx -c 'rm a'": [remove('a')],
  },
});

export const bunx = program('bunx', { ...packageRunner('bun'), examples: { 'bunx --bun jest': [runProject('jest')] } });

export const pnpx = program('pnpx', {
  ...packageRunner('pnpm', { fetches: true }),
  examples: { 'pnpx jest': [install('pnpm', ['jest']), runProject('jest')] },
});
