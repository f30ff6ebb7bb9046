import {
  callService,
  changeRemote,
  changeSystem,
  code,
  directory,
  exec,
  flag,
  inert,
  install,
  many,
  program,
  remove,
  runProject,
  subcommand,
  TOKEN,
  text,
  unknown,
  values,
} from '../../../spec/index.ts';
import { joined } from '../../shell/wrappers.ts';
import { changesPackages } from '../shared/outward.ts';
import { does, gnu, leavesFolder, reports } from '../shared/project.ts';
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
import { installScripts, runScript } from './scripts.ts';

const SELECTION = { '-F --filter --filter-prod': values('filters'), '-r --recursive': flag('everywhere') };

/** Options end at the script's name. */
const namedScript = subcommand({
  syntax: 'posix',
  options: SELECTION,
  operands: { words: many() },
  effects: ({ words: [name, ...args], filters, everywhere }, call) =>
    name && runScript({ name, args: args[0]?.text === '--' ? args.slice(1) : args, filters, everywhere }, call),
});

const localTool = subcommand({
  syntax: 'posix',
  options: { ...SELECTION, '-c --shell-mode': flag('shell') },
  operands: { words: many() },
  effects: ({ words, shell, filters, everywhere }, call) => {
    // It runs in each selected package, whose folder is not known by name.
    const isElsewhere = everywhere || filters.length > 0;
    const around = { projectTools: true, directory: isElsewhere ? TOKEN : '.' };
    return [
      filters.filter(leavesFolder).map((filter) => runProject(call.name, filter)),
      shell || call.program === 'yarn' ? code('sh', joined(words), around) : exec(words, around),
    ];
  },
});

export const pnpm = program('pnpm', {
  ...namedScript,
  options: { ...GLOBAL, '-v': inert },
  sharedOptions: {
    ...MANAGER_OPTIONS,
    ...SELECTION,
    '-w --workspace-root --parallel --stream --sequential --no-bail --aggregate-output --fail-if-no-match': inert,
    '--workspace-concurrency': text,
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
    'env setup self-update': gnu(changesPackages(GLOBAL)),
    'approve-builds patch patch-commit deploy': gnu(does((_, call) => unknown('subcommand', call.name))),
  },
  examples: {
    'pnpm --filter web test --run': [runProject('pnpm')],
    'pnpm install --frozen-lockfile': [install('pnpm')],
    'pnpm add -g x': [changeSystem('packages', 'x')],
    'pnpm exec rm a': [remove('a')],
    'pnpm db:reset': [runProject('pnpm'), unknown('operand', 'db:reset')],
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
    'global set plugin': gnu(changesPackages()),
    workspace: does(([name, ...words]) => name && exec(['yarn', ...words], { directory: TOKEN })),
    workspaces: subcommand({
      subcommands: {
        'list info': reports(),
        'foreach run': does((words) => exec(['yarn', ...words], { directory: TOKEN }), {
          '-A -R -W -i -p -t -v --all --recursive --interlaced --parallel --topological --topological-dev': inert,
          '-j --jobs --include --exclude --from': text,
        }),
      },
    }),
  },
  examples: {
    yarn: [install('yarn')],
    'yarn lint --fix': [runProject('yarn')],
    'yarn npm publish': [callService('npm'), changeRemote('publish', 'yarn npm publish')],
    'yarn workspace web build': [runProject('yarn', TOKEN)],
  },
});
