import {
  type Claims,
  changeSystem,
  code,
  does,
  exec,
  inert,
  install,
  many,
  mayRun,
  program,
  remove,
  runProject,
  subcommand,
  text,
  values,
  type Word,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { changesPackages, upgrades } from '../shared/outward.ts';
import { leavesFolder } from '../shared/project.ts';

/** A flake outside the project is fetched. */
function flakes(references: readonly Word[]): Claims {
  return install(
    'nix',
    references.filter((reference) => !/^\.(#|\/|$)/.test(reference.text) || leavesFolder(reference)),
  );
}

const inShell = subcommand({
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }, call) => {
    const at = words.findIndex(({ text }) => text === '-c' || text === '--command');
    if (at < 0) return [flakes(words), code('bash', call.stdin)];
    return [flakes(words.slice(0, at)), exec(words.slice(at + 1), { projectTools: true })];
  },
});

export const nix = program('nix', {
  sharedOptions: {
    '-L --print-build-logs --no-link --no-build --json --show-trace': inert,
    '--extra-experimental-features': text,
  },
  subcommands: {
    'build fmt': does(flakes),
    run: does(([app, ...args]) => [flakes(app ? [app] : []), app && taskNameClaims(app), mayRun(args)]),
    'develop shell': inShell,
    flake: subcommand({ subcommands: { 'check show metadata': does(flakes), 'update lock': upgrades('nix') } }),
    'profile store upgrade-nix': changesPackages(),
  },
  examples: { 'nix develop -c make': [install('nix'), runProject('make')] },
});

export const nixShell = program('nix-shell', {
  options: { '-p --packages --pure': inert, '--run --command': values('commands') },
  operands: { packages: many() },
  effects: ({ packages, commands }, call) => [
    install('nix', packages),
    (commands.length > 0 ? commands : [call.stdin]).map((command) => code('bash', command)),
  ],
  examples: { "nix-shell -p jq --run 'rm a'": [install('nix', ['jq']), remove('a')] },
});

export const nixAdministration = program('nix-env nix-collect-garbage nix-channel nixos-rebuild', {
  ...changesPackages({ '-d -e -i -u -A': inert }),
  examples: { 'nix-collect-garbage -d': [changeSystem('packages', 'nix-collect-garbage')] },
});
