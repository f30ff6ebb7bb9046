import {
  callService,
  changeData,
  changeRemote,
  changeSystem,
  code,
  directory,
  does,
  exec,
  flag,
  gnu,
  inert,
  install,
  joined,
  many,
  program,
  remove,
  reports,
  runProject,
  subcommand,
  text,
  unknown,
  values,
} from '../../../spec/index.ts';
import { managesPackages } from '../shared/outward.ts';
import { managerLoadsProject } from '../shared/project.ts';
import { packageRunner } from './package-runners.ts';
import {
  addDependencies,
  GLOBAL,
  LISTING,
  MANAGER_OPTIONS,
  REGISTRY_COMMANDS,
  removeDependencies,
  startProject,
  updateDependencies,
} from './packages.ts';
import { installScripts, packageFolders, runScript, SOME_PACKAGE } from './scripts.ts';

const SELECTION = { '-F --filter --filter-prod': values('filters'), '-r --recursive': flag('everywhere') };

/** Options end at the script's name. */
const namedScript = subcommand({
  syntax: 'posix',
  options: SELECTION,
  operands: { words: many() },
  effects: ({ words: [name, ...args], filters, everywhere }, call) =>
    name && runScript({ name, args: args[0]?.text === '--' ? args.slice(1) : args, filters, everywhere }, call),
});

/** These do the same in any package, and their `.` must not be taken for every file in the workspace. */
const CHECKERS = /^(eslint|oxlint|prettier|biome|stylelint)$/;

const localTool = subcommand({
  syntax: 'posix',
  options: { ...SELECTION, '-c --shell-mode': flag('shell') },
  operands: { words: many() },
  effects: ({ words, shell, filters, everywhere }, call) => {
    const folders = filters.length > 0 ? packageFolders(filters, call) : [everywhere ? SOME_PACKAGE : '.'];
    return folders.map((directory) => {
      const isPlainCheck = directory === SOME_PACKAGE && CHECKERS.test(words[0]?.text ?? '');
      const around = { projectTools: true, directory: isPlainCheck ? '.' : directory };
      return shell || call.program === 'yarn' ? code('sh', joined(words), around) : exec(words, around);
    });
  },
});

const QUERIES = 'view info show v search outdated audit ping whoami';

export const pnpm = program('pnpm', {
  ...namedScript,
  options: { ...GLOBAL, '-v': inert },
  sharedOptions: {
    ...MANAGER_OPTIONS,
    ...SELECTION,
    '-w --workspace-root --parallel --stream --sequential --no-bail --aggregate-output --fail-if-no-match': inert,
    '--reporter-hide-prefix --use-stderr': inert,
    '--workspace-concurrency --resume-from': text,
    '-C --dir --prefix': directory,
  },
  subcommands: {
    ...REGISTRY_COMMANDS,
    'run run-script': namedScript,
    exec: localTool,
    dlx: packageRunner('pnpm', { fetches: true }),
    'install i add fetch import': addDependencies,
    'update up upgrade': updateDependencies,
    'remove rm uninstall un prune dedupe rebuild rb': removeDependencies,
    'init create': startProject,
    'ls list ll why root bin licenses help': gnu(reports(LISTING)),
    'env setup self-update': gnu(managesPackages('list ls', GLOBAL)),
    'approve-builds patch patch-commit deploy': gnu(does((_, call) => unknown('subcommand', call.name))),
  },
  // It loads the project's hooks, which its settings can name too.
  startup: managerLoadsProject('.pnpmfile.cjs .pnpmfile.mjs pnpm-workspace.yaml .npmrc', QUERIES),
  examples: {
    'pnpm --filter web test --run': [runProject('pnpm')],
    'pnpm install --frozen-lockfile': [install('pnpm')],
    'pnpm add -g x': [runProject('pnpm'), changeSystem('packages', 'x')],
    'pnpm exec rm a': [runProject('pnpm'), remove('a')],
    'pnpm db:reset': [runProject('pnpm'), changeData('drop', 'db:reset')],
  },
});

export const yarn = program('yarn yarnpkg', {
  syntax: 'posix',
  options: { '-v --version': flag('version'), '--frozen-lockfile --immutable --pure-lockfile': inert },
  sharedOptions: { ...MANAGER_OPTIONS, '--cwd': directory },
  operands: { words: many() },
  effects: ({ words: [name, ...args], version }, call) =>
    name ? runScript({ name, args }, call) : !version && [install('yarn'), installScripts(call)],
  subcommands: {
    ...REGISTRY_COMMANDS,
    run: namedScript,
    exec: localTool,
    dlx: packageRunner('yarn', { fetches: true }),
    node: { ...does((words) => exec(['node', ...words])), syntax: 'no-options' },
    npm: subcommand({ subcommands: REGISTRY_COMMANDS }),
    'install add': addDependencies,
    'upgrade up upgrade-interactive': updateDependencies,
    'remove dedupe rebuild': removeDependencies,
    'init create': startProject,
    'list why bin licenses versions help': gnu(reports(LISTING)),
    'global set plugin': gnu(managesPackages('list bin dir')),
    workspace: {
      ...does(
        ([name, ...words], call) => name && exec(['yarn', ...words], { directory: packageFolders([name], call)[0] }),
      ),
      syntax: 'no-options',
    },
    workspaces: subcommand({
      subcommands: {
        'list info': reports(),
        'foreach run': does((words) => exec(['yarn', ...words], { directory: SOME_PACKAGE }), {
          '-A -R -W -i -p -t -v --all --recursive --interlaced --parallel --topological --topological-dev': inert,
          '-j --jobs --include --exclude --from': text,
        }),
      },
    }),
  },
  // `yarnPath` and `plugins` name the project's own files.
  startup: managerLoadsProject('.yarnrc .yarnrc.yml', QUERIES),
  examples: {
    yarn: [install('yarn')],
    'yarn lint --fix': [runProject('yarn')],
    'yarn npm publish': [runProject('yarn'), callService('npm'), changeRemote('publish', 'yarn npm publish')],
    'yarn workspace web build': [runProject('yarn'), runProject('yarn', SOME_PACKAGE)],
  },
});
