import {
  callService,
  changeRemote,
  changeSystem,
  directory,
  does,
  exec,
  flag,
  HELP,
  inert,
  install,
  means,
  nothing,
  program,
  reports,
  runProject,
  type Spec,
  secret,
  subcommand,
  text,
  toWord,
  WORDS,
  withText,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { declaredTask } from '../shared/declared-tasks.ts';
import {
  addPackages,
  changesPackages,
  dryRun,
  managesPackages,
  publishes,
  queries,
  showSettings,
  upgrades,
} from '../shared/outward.ts';
import { built, loadsProject, managerLoadsProject, runs, scaffolds } from '../shared/project.ts';
import { runsTasks } from '../shared/tasks.ts';

const DEPENDENCY_OPTIONS = {
  [`-d -D --dev --no-dev --prod --no-root --only-root --sync --all-extras --all-groups --no-update --check --dry-run
    --lock --deploy --ignore-pipfile --skip-lock --frozen --frozen-lockfile --locked --no-self --regenerate`]: inert,
  '-E -G --extras --group --with --without --only --python': text,
  '--system -g --global': means(changeSystem('packages', "the system's Python")),
};

/** What is run may be a program, or a task of the project's. */
const runInEnvironment: Spec = {
  ...does(
    ([name, ...args], call) =>
      name && [
        declaredTask(name, call),
        taskNameClaims(name),
        exec([withText(name, name.text.replace(/^[\w.-]+:/, '')), ...args], { projectTools: true }),
      ],
    { '-e --env --environment': text },
  ),
  syntax: 'posix',
};

export const projectManagers = program('poetry pdm pipenv hatch rye pixi flit', {
  options: { '-V --venv --where --py': inert },
  sharedOptions: {
    '-n -q -v --no-interaction --quiet --verbose --ansi --no-ansi --no-cache --no-plugins': inert,
    '-C --directory -P --project': directory,
  },
  effects: nothing,
  subcommands: {
    run: runInEnvironment,
    'install sync add': does(
      (packages, call) =>
        addPackages(
          call.program,
          /^(poetry add|pdm add|rye add|pipenv install)$/.test(call.name) ? 'pypi' : undefined,
          packages,
        ),
      DEPENDENCY_OPTIONS,
    ),
    'lock remove uninstall': does((_, call) => install(call.program), DEPENDENCY_OPTIONS),
    'update upgrade': upgrades('pip', DEPENDENCY_OPTIONS),
    'show list info check graph tree about export requirements dep status verify': reports({
      '-a -t -T --all --tree --top-level --why --lock --dev --without-hashes --json': inert,
      '-f --format --with --without --only': text,
      '-l --latest --outdated': means(callService('pip')),
      '-o --output': built,
      '--with-credentials': means(secret('show', "the indexes' credentials")),
    }),
    'search outdated': queries('pip'),
    clean: { ...runs(), subcommands: { cache: changesPackages({ '-y --yes': inert }) } },
    'build test fmt lint': runs({
      '-a -c -k -x --all --cover --check --clean --linter --formatter': inert,
      '-f -t --format --target --python': text,
    }),
    version: does(([version]) => version && write('pyproject.toml'), { '-s --short': inert }),
    'new init': scaffolds({ '--src': inert, '--name --python': text }),
    'env venv': subcommand({
      subcommands: {
        'info list show find activate': reports({ '-p -e --path --executable --full-path': inert }),
        'use create': runs(),
        'remove prune purge': changesPackages({ '--all': inert }),
      },
    }),
    publish: publishes('pip', { '--dry-run': dryRun, '--build --skip-existing': inert, '-r --repository': text }),
    config: subcommand({
      options: { ...HELP, '--list': inert, '--local': flag('isLocal') },
      operands: WORDS,
      effects: ({ words, isLocal }, call) => {
        if (words.length < 2) return showSettings(words, call);
        const staysInProject = isLocal && call.program === 'poetry' && words[0]?.text.startsWith('virtualenvs.');
        return staysInProject ? write('poetry.toml') : changeSystem('settings', call.name);
      },
    }),
    'self global cache python': managesPackages('list show info'),
  },
  // They load the project's plug-ins, and start the interpreter in its environment.
  startup: managerLoadsProject('.poetry .pdm-plugins .venv hatch.toml', 'search outdated'),
  examples: {
    'poetry run pytest': [runProject('poetry'), runProject('pytest')],
    'poetry install --with dev': [install('poetry')],
    'poetry add httpx': [addPackages('poetry', 'pypi', [toWord('httpx')])],
    'poetry publish': [runProject('poetry'), callService('pip'), changeRemote('publish', 'poetry publish')],
  },
});

export const pythonTasks = program('invoke inv poe doit scons', {
  ...runsTasks({ '-e -l -q -v -Q --echo --list': inert, '-j': text }),
  startup: loadsProject,
  examples: { 'invoke test': [runProject('invoke')] },
});
