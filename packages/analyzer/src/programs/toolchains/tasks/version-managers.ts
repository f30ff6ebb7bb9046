import {
  afterDashes,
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
  many,
  mayRun,
  means,
  nothing,
  program,
  remove,
  reports,
  runProject,
  secret,
  subcommand,
  text,
  valued,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import {
  changePackages,
  changesPackages,
  changesSettings,
  installs,
  managesPackages,
  queries,
} from '../shared/outward.ts';
import { managerLoadsProject, wraps } from '../shared/project.ts';
import { runTask } from '../shared/tasks.ts';

const miseTask = subcommand({
  syntax: 'posix',
  options: { '-f --force -n --dry-run -c --continue-on-error -r --raw': inert, '-o --output': text },
  operands: { words: many() },
  effects: ({ words: [name, ...args] }, call) => {
    const furtherTasks = args.filter((_, index) => args[index - 1]?.text === ':::');
    return name && [runTask(name, args, call), furtherTasks.map(taskNameClaims)];
  },
});

export const mise = program('mise rtx', {
  ...miseTask,
  sharedOptions: {
    '-q -v -y --quiet --verbose --yes --silent': inert,
    '-j --jobs -E --env': text,
    '-C --cd': directory,
  },
  subcommands: {
    'run r watch w': miseTask,
    'exec x': subcommand({
      syntax: 'gnu',
      options: { '-c --command': valued((command) => code('sh', command, { projectTools: true })) },
      operands: { tools: many(), command: afterDashes() },
      effects: ({ tools, command }) => [
        tools.length > 0 && install('mise', tools),
        command.length > 0 ? exec(command, { projectTools: true }) : mayRun(tools),
      ],
    }),
    'install i': gnu(installs('mise', { '-f --force': inert })),
    'use u': gnu(installs('mise', { '--pin': inert, '-g --global': means(changeSystem('packages', 'mise use')) })),
    'tasks t task': subcommand({
      options: { '-a --all --hidden -J --json -x --extended --no-header': inert },
      subcommands: { 'ls info deps': gnu(reports({ '-J --json --hidden': inert })), 'run r': miseTask },
      effects: nothing,
    }),
    'ls list current which where doctor dr version v help registry bin-paths activate reshim': gnu(
      reports({ '-c -i -g -J --current --installed --global --json --shims': inert }),
    ),
    'ls-remote latest outdated search': queries('mise'),
    'env e': does(() => secret('show', "the project's environment")),
    'uninstall rm remove unuse prune upgrade up self-update implode plugins plugin p cache link sync': gnu(
      changesPackages(),
    ),
    'trust set unset generate gen': gnu(changesSettings()),
    'settings alias config cfg': gnu({ ...changesSettings(), subcommands: { 'ls list': reports() } }),
  },
  // Templates in a trusted project's settings run commands, also after the settings have changed.
  startup: managerLoadsProject(
    'mise.toml .mise.toml mise.local.toml .config/mise.toml .config/mise .mise',
    'ls-remote latest outdated search',
  ),
  examples: {
    'mise run test:ci': [runProject('mise run')],
    'mise run lint ::: release': [runProject('mise run'), changeRemote('publish', 'release')],
    'mise exec -- rm a': [runProject('mise'), remove('a')],
    'mise install': [install('mise')],
  },
});

export const versionManagers = program('asdf pyenv rbenv nodenv goenv jenv', {
  subcommands: {
    'current list versions version version-name which where whence prefix root shims info init rehash reshim shell':
      reports({ '--bare --path': inert }),
    exec: wraps(),
    local: does(([version], call) => version && write(`.${call.program}-version`)),
    'global set': does(([version], call) => version && changeSystem('settings', call.name)),
    plugin: managesPackages('list'),
    'install uninstall update virtualenv': subcommand({
      options: { '-l --list': flag('lists'), '-f -s --force --skip-existing': inert },
      operands: { words: many() },
      effects: ({ words, lists }, call) => !lists && changePackages(words, call),
    }),
  },
  examples: { 'pyenv versions': [], 'pyenv install 3.12': [changeSystem('packages', '3.12')] },
});

export const direnv = program('direnv', {
  subcommands: {
    'status version hook help': reports(),
    'allow permit grant edit': does(() => changeSystem('schedule', '.envrc')),
    'deny block revoke reload prune': changesSettings(),
    'export dump': does(() => secret('show', "the project's environment")),
    exec: { ...does(([folder, ...command], call) => [runProject(call.name, folder), exec(command)]), syntax: 'posix' },
  },
  examples: { 'direnv allow': [changeSystem('schedule', '.envrc')], 'direnv exec . true': [runProject('direnv exec')] },
});

export const sdkman = program('sdk', {
  subcommands: {
    'current c home h version v help': reports(),
    'install i uninstall rm upgrade ug default d selfupdate flush': changesPackages(),
  },
  examples: { 'sdk current java': [], 'sdk uninstall java 17': [changeSystem('packages', 'java 17')] },
});
