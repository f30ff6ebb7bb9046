import {
  ANY,
  attached,
  attachedText,
  changeRemote,
  code,
  does,
  gnu,
  hostClaim,
  hostOf,
  inert,
  install,
  many,
  mayRun,
  program,
  runProject,
  script,
  subcommand,
  text,
  use,
  valued,
} from '../../../spec/index.ts';
import { changesPackages, dryRun, publishes } from '../shared/outward.ts';
import { built, fixes, formats, lints, loaded, onlyChecks, runs } from '../shared/project.ts';
import { runTask } from '../shared/tasks.ts';
import { addDependencies, GLOBAL, removeDependencies } from './packages.ts';

const REMOTE_MODULE = /^(https?|npm|jsr):/;

const DENO_OPTIONS = {
  '-q --quiet -A --allow-all --no-check --no-lock --frozen --cached-only --no-prompt --watch --unstable --json': inert,
  [`-R -W -N -E -S --allow-read --allow-write --allow-net --allow-env --allow-sys --allow-run --allow-ffi --deny-*
    --unstable-* --node-modules-dir`]: attachedText,
  '-c --config --import-map --lock': loaded,
  '--env-file': attached(valued((file) => use(file.text || '.env'))),
};

const runModule = subcommand({
  syntax: 'posix',
  operands: { words: many() },
  effects: ({ words: [file, ...args] }, call) => {
    if (!file || file.text === '-') return code('javascript', call.stdin);
    if (/^https?:/.test(file.text)) {
      return [hostClaim(file, 'read'), code('javascript', { text: ANY, taint: { download: hostOf(file).host } })];
    }
    return REMOTE_MODULE.test(file.text) ? [install('deno', [file]), mayRun(args)] : script('javascript', file, args);
  },
});

export const deno = program('deno', {
  ...runModule,
  sharedOptions: DENO_OPTIONS,
  subcommands: {
    'run serve repl': runModule,
    eval: does(([source, ...args]) => source && code('javascript', source, { args }), { '-p --print': inert }),
    task: does(([name, ...args], call) => name && runTask(name, args, call)),
    'test bench check compile doc info coverage': gnu(
      runs({
        '--parallel --doc --no-run --all --fail-fast --trace-leaks': inert,
        '--coverage': attached(built),
        '--filter --reporter --ignore --target': text,
        '-o --output --junit-path': built,
      }),
    ),
    fmt: gnu(formats({ '--check': onlyChecks })),
    lint: gnu(lints({ '--fix': fixes, '--compact': inert })),
    'install i add cache': addDependencies,
    remove: removeDependencies,
    'upgrade uninstall': changesPackages(GLOBAL),
    publish: publishes('deno', { '--dry-run': dryRun, '--allow-dirty --allow-slow-types': inert }),
    deploy: does((_, call) => changeRemote('deploy', call.name)),
  },
  examples: {
    'deno test -A': [runProject('deno test')],
    'deno run --allow-read main.ts': [runProject('main.ts', 'main.ts')],
    'deno run npm:cowsay': [install('deno', ['npm:cowsay'])],
  },
});
