import {
  attached,
  attachedText,
  changeRemote,
  directory,
  does,
  flag,
  HELP,
  inert,
  network,
  program,
  remove,
  runProject,
  subcommand,
  text,
  valued,
  values,
  WORDS,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { emptiesConfiguredFolder } from '../shared/configured-output.ts';
import { changesLogin, dryRun, installs, publishes } from '../shared/outward.ts';
import { built, listensOn, loaded, loadsProject, rebuilt, runs, runTargets, serves, wraps } from '../shared/project.ts';
import { memberScripts } from './scripts.ts';

export const tsc = program('tsc tsgo vue-tsc', {
  ...runs({
    [`-b -d -i -v -w -f --build --watch --clean --force --dry --verbose --init --noEmit --noEmitOnError --noCheck --pretty
      --strict --strictNullChecks --skipLibCheck --declaration --declarationMap --emitDeclarationOnly --sourceMap
      --incremental --composite --allowJs --checkJs --esModuleInterop --resolveJsonModule --isolatedModules --listFiles
      --listFilesOnly --listEmittedFiles --explainFiles --showConfig --traceResolution --diagnostics --ignoreConfig
      --extendedDiagnostics --noErrorTruncation --noImplicitAny --noUnusedLocals --noUnusedParameters --downlevelIteration
      --preserveWatchOutput --allowImportingTsExtensions --allowSyntheticDefaultImports --experimentalDecorators
      --noUncheckedIndexedAccess --exactOptionalPropertyTypes --forceConsistentCasingInFileNames`]: inert,
    '-t -m --target --module --moduleResolution --lib --jsx --types --typeRoots --rootDir --baseUrl': text,
    '-p --project': loaded,
    '--outDir --outFile --declarationDir --tsBuildInfoFile --generateTrace': built,
  }),
  syntax: 'words',
  examples: { 'tsc --noEmit -p tsconfig.json': [runProject('tsc')] },
});

const SITE_OPTIONS = {
  [`-d -w --debug --watch --force --open --strictPort --ssr --sourcemap --minify --turbo --turbopack --fix
    --webpack --no-lint --profile --verbose --quiet --ci --no-open --prod --no-watch --coverage`]: inert,
  '-p --port -m --mode --base --target -l --logLevel --dir --file --max-warnings --configuration --browsers': text,
  '-c --config --root': loaded,
  '-o --outDir --output-dir --output-path': built,
};
// A bare `--host` means every address, so its value cannot be told from an operand.
const site = serves('-H --hostname', { ...SITE_OPTIONS, '--host': attached(valued((host) => listensOn([host]))) });

export const siteBuilders = program('vite next nuxt nuxi astro svelte-kit ng storybook react-scripts vitepress', {
  ...subcommand({
    options: site.options,
    effects: (_, call) => [runProject(call.name), listensOn([])],
  }),
  subcommands: {
    'lint check test sync typecheck typegen prepare generate export optimize info': runs(SITE_OPTIONS),
    build: subcommand({
      options: { ...HELP, ...SITE_OPTIONS, '-o --outDir --output-dir --output-path': rebuilt, '--emptyOutDir': inert },
      operands: WORDS,
      effects: ({ words }, call) => [runTargets(words, call), emptiesConfiguredFolder(call)],
    }),
    'dev start serve preview': site,
    deploy: does((_, call) => changeRemote('deploy', call.name)),
    add: installs('npm'),
  },
  examples: {
    'vite build': [runProject('vite build')],
    'next dev -H 0.0.0.0': [runProject('next dev'), network('*', 'listen')],
  },
});

export const esbuild = program('esbuild', {
  ...runs({
    [`--bundle --minify --splitting --watch --sourcemap --format --platform --target --packages --log-level --jsx --analyze
      --keep-names --main-fields --conditions --tsconfig --tree-shaking --legal-comments --global-name --external:*
      --define:* --loader:* --banner:* --footer:* --alias:* --out-extension:*`]: attachedText,
    '--outfile --outdir --metafile': attached(built),
  }),
  examples: { 'esbuild a.ts --bundle --outfile=dist/a.js': [runProject('esbuild'), write('dist/a.js')] },
});

export const bundlers = program('webpack webpack-cli rspack rollup tsup tsdown swc babel tailwindcss postcss sass', {
  options: {
    ...HELP,
    [`-w -m --watch --minify --progress --color --dts --no-dts --sourcemap --source-maps --splitting --treeshake
      --shims --copy-files --silent --bail --hot --no-source-map --strip-leading-paths --bundleConfigAsCjs`]: inert,
    '-f --format --mode --env --environment --target --devtool --stats --extensions --external --style --ignore': text,
    '-i --input --entry --tsconfig --config-file --configPlugin': loaded,
    '-c --config': attached(loaded),
    '-o -d --output --output-path --out-dir --out-file --outDir --file --dir': values('outputs', built),
    '--clean --output-clean --delete-dir-on-start': flag('cleans'),
  },
  operands: WORDS,
  effects: ({ words, outputs, cleans }, call) => [
    runTargets(words, call),
    emptiesConfiguredFolder(call),
    (cleans || call.program === 'tsdown') && outputs.map((folder) => remove(folder, { recursive: true })),
  ],
  startup: loadsProject,
  examples: {
    'rollup -c': [runProject('rollup')],
    'tsup -d a --clean': [runProject('tsup'), write('a'), remove('a', { recursive: true })],
  },
});

const MONOREPO_OPTIONS = {
  [`--force --continue --parallel --affected --all --only --no-cache --no-daemon --summarize --verbose
    --skip-nx-cache --stream --watch --coverage --fix --color --no-color`]: inert,
  [`-F -p -c --filter --concurrency --output-logs --log-order --log-prefix --ui --env-mode --projects --exclude --base
    --head --configuration --output-style --scope --since`]: text,
  '-t --target --targets': valued(taskNameClaims),
  '--cache-dir': built,
  '--cwd': directory,
};

export const monorepoRunners = program('turbo nx lerna', {
  options: { ...HELP, ...MONOREPO_OPTIONS, '--dry --dry-run': values('dryRuns', attachedText) },
  operands: WORDS,
  // The others hand `--dry-run` on to the task, which may ignore it.
  effects: ({ words, dryRuns }, call) => [
    runTargets(words, call),
    !(dryRuns.length > 0 && call.program === 'turbo') &&
      words.map((word) => [taskNameClaims(word), word.text !== 'run' && memberScripts(word, call)]),
  ],
  subcommands: {
    exec: wraps(MONOREPO_OPTIONS),
    'publish release': publishes('npm', { '--dry-run': dryRun, '-y --yes': inert }),
    version: does((_, call) => changeRemote('push', call.name)),
    'login logout link unlink connect': changesLogin,
    add: installs('npm'),
  },
  // They hand over to the project's own copy.
  startup: loadsProject,
  examples: {
    'turbo run build --filter=web': [runProject('turbo')],
    'turbo run deploy --dry-run': [runProject('turbo')],
    'nx run-many -t deploy': [runProject('nx'), changeRemote('deploy', 'deploy')],
  },
});
