import {
  attachedText,
  code,
  directory,
  does,
  flag,
  gnu,
  inert,
  joined,
  many,
  network,
  passes,
  path,
  program,
  reports,
  runProject,
  script,
  subcommand,
  text,
  toWord,
  values,
} from '../../../spec/index.ts';
import { addPackages, changesPackages, installs, queries } from '../shared/outward.ts';
import { built, loaded, runs } from '../shared/project.ts';
import { packageRunner } from './package-runners.ts';
import {
  addDependencies,
  LISTING,
  MANAGER_OPTIONS,
  REGISTRY_COMMANDS,
  removeDependencies,
  startProject,
  updateDependencies,
} from './packages.ts';
import { hasScript, runScript } from './scripts.ts';

const RUNTIME = {
  '-b --bun --watch --hot --smol --no-clear-screen --no-install --no-env-file --revision -v --parallel': inert,
  '--elide-lines --conditions --define --port': text,
  '-r --preload -c --config --tsconfig-override': loaded,
  '--env-file': path('use'),
  '--cwd': directory,
  '-F --filter': values('filters'),
  '--workspaces': flag('everywhere'),
};

const SOURCE_FILE = /\.[cm]?[jt]sx?$|^\.{0,2}\//;

const scriptOrFile = subcommand({
  syntax: 'posix',
  options: { ...RUNTIME, '-e --eval -p --print': values('inline') },
  operands: { words: many() },
  effects: ({ words, inline, filters, everywhere }, call) => {
    const [name, ...args] = words;
    if (inline.length > 0) return inline.map((source) => code('javascript', source, { args: words }));
    if (!name) return undefined;
    if (name.text === '-') return code('javascript', call.stdin, { args: words });
    if (name.text.endsWith('.sh')) return script('sh', name, args);
    const isFile = (SOURCE_FILE.test(name.text) || name.text.includes('/')) && !hasScript(name, call);
    return isFile ? script('javascript', name, args) : runScript({ name, args, filters, everywhere }, call);
  },
});

export const bun = program('bun', {
  ...scriptOrFile,
  sharedOptions: { ...MANAGER_OPTIONS, ...RUNTIME },
  subcommands: {
    run: scriptOrFile,
    x: packageRunner('bun'),
    exec: does((words) => code('sh', joined(words), { projectTools: true })),
    test: gnu(
      runs({
        '-u --update-snapshots --coverage --only --todo --concurrent --randomize --dots --only-failures': inert,
        '--bail': attachedText,
        '-t --test-name-pattern --timeout --rerun-each --coverage-reporter --seed --max-concurrency --retry': text,
        '--coverage-dir --reporter-outfile': built,
      }),
    ),
    build: gnu(
      runs({
        '--compile --minify --splitting --no-bundle --production --bytecode': inert,
        '--sourcemap': attachedText,
        '-e --external --target --format --packages --root --entry-naming --public-path': text,
        '--outdir --outfile': built,
      }),
    ),
    'install i add a ci': addDependencies,
    update: updateDependencies,
    'remove rm': removeDependencies,
    'init create c': startProject,
    'outdated audit info': gnu(queries('npm', LISTING)),
    why: reports(),
    repl: does((_, call) => code('javascript', call.stdin)),
    feedback: does((files) => [network('bun.report', 'send'), passes(files)]),
    patch: installs('bun'),
    publish: REGISTRY_COMMANDS.publish,
    'upgrade link unlink': changesPackages(),
    pm: subcommand({
      syntax: 'gnu',
      subcommands: { ...REGISTRY_COMMANDS, 'ls bin hash untrusted default-trusted': reports(LISTING) },
    }),
  },
  // `preload` runs before inline code too.
  startup: (call) => call.name === 'bun' && call.typeOf('bunfig.toml') === 'file' && runProject('bun'),
  examples: {
    'bun run lint': [runProject('bun run')],
    'bun test src -t parses': [runProject('bun test')],
    'bun scripts/gen.ts': [runProject('gen.ts', 'scripts/gen.ts')],
    'bun add -d x': [addPackages('bun', 'npm', [toWord('x')])],
  },
});
