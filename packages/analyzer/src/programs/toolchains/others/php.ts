import {
  actsWithAnyOptions,
  always,
  callService,
  changeData,
  changeSystem,
  directory,
  does,
  exec,
  harmless,
  hasWord,
  inert,
  install,
  mayRun,
  means,
  program,
  reports,
  runProject,
  secret,
  text,
  unknown,
  valued,
} from '../../../spec/index.ts';
import { frameworkCode, runFrameworkTasks, testEnvironment, testsInEnvironment } from '../databases/tasks.ts';
import {
  changesData,
  changesPackages,
  changesSettings,
  dryRun,
  installs,
  queries,
  upgrades,
} from '../shared/outward.ts';
import {
  built,
  loaded,
  loadsProject,
  managerLoadsProject,
  runs,
  runTargets,
  serves,
  wraps,
} from '../shared/project.ts';
import { runTask } from '../shared/tasks.ts';

const COMPOSER_INSTALL = {
  '-o -W --dev --no-dev --prefer-dist --no-progress --no-scripts --optimize-autoloader --ignore-platform-reqs': inert,
};

const composerScript = does(([name, ...args], call) => name && runTask(name, args, call));

export const composer = program('composer composer.phar', {
  sharedOptions: { '-n -q -v -V --no-interaction --quiet --no-ansi': inert, '-d --working-dir': directory },
  ...composerScript,
  subcommands: {
    'install i require create-project': installs('composer', COMPOSER_INSTALL),
    'update u upgrade': upgrades('composer', COMPOSER_INSTALL),
    'remove rm': does(() => install('composer'), COMPOSER_INSTALL),
    'show info validate why depends licenses': reports({ '--strict --tree --direct': inert }),
    'outdated audit search': queries('composer', { '--direct': inert }),
    'dump-autoload dumpautoload': runs({ '-o --optimize': inert }),
    exec: wraps(),
    'run run-script': composerScript,
    'global self-update selfupdate clear-cache': changesPackages(),
    config: changesSettings({ '-g --global': inert }),
  },
  // Every command loads the installed plug-ins.
  startup: managerLoadsProject('vendor composer.json', 'search outdated audit'),
  examples: { 'composer install --no-dev': [install('composer')], 'composer test': [runProject('composer')] },
});

export const artisan = program('artisan', {
  ...does(runFrameworkTasks, {
    '-c -f -m -n -r -s -v --api --resource --migration --factory --force --seed --parallel --no-interaction --stop-on-failure --coverage --json --compact':
      inert,
    '--filter --testsuite --path --class --step --model --name --method': text,
    '--env': valued((name) => !/^(local|testing)$/.test(name.text) && unknown('operand', name)),
    '--execute': valued((source) => [unknown('code', source), frameworkCode(source)]),
  }),
  keptInProjects: true,
  subcommands: {
    serve: serves('--host', { '--port': text }),
    test: does((files, call) => [runTargets(files, { ...call, name: call.program }), testsInEnvironment(call)], {
      ...harmless('-p -v --compact --coverage --parallel --profile --stop-on-failure', '--filter --group --testsuite'),
      '--env': valued(testEnvironment),
    }),
    'down up': always(changeSystem('service', 'maintenance mode')),
    migrate: changesData('change', { ...harmless('--force --seed --step', '--env --path'), '--pretend': dryRun }),
  },
  startup: loadsProject,
  examples: { 'artisan migrate:fresh --seed': [changeData('drop', 'migrate:fresh'), runProject('artisan')] },
});

/** Symfony's commands have a colon in their names. Other programs go by this name too. */
export const symfonyConsole = program('console', {
  ...does(
    (words, call) => (words[0]?.text.includes(':') ? runFrameworkTasks(words, call) : unknown('program', call.program)),
    {
      ...harmless('-n -q -v --force --no-debug --no-interaction', '-e --env --format'),
      '--env-vars': means(secret('show', 'the environment')),
    },
  ),
  examples: { 'console d:d:d --force': [changeData('change', 'd:d:d'), runProject('console')] },
});

export const symfony = program('symfony', {
  ...actsWithAnyOptions((_, call, words) => [
    unknown('program', call.program),
    mayRun(words),
    hasWord(words, /^var:export$/) && secret('show', 'the environment'),
  ]),
  examples: { 'symfony serve': [unknown('program', 'symfony')] },
});

/** Laravel's front for Docker Compose, which runs the project's tools in a container. */
export const sail = program('sail', {
  ...actsWithAnyOptions((_, __, words) => {
    const isCompose = /^(-.*|up|down|stop|restart|build|ps|logs|config|exec|run|rm|kill|)$/.test(words[0]?.text ?? '');
    return exec(['docker-compose', ...(isCompose ? [] : ['exec', 'laravel.test']), ...words]);
  }),
  examples: { 'sail down -v': [callService('docker'), changeData('drop', 'docker-compose down')] },
});

export const phpTools = program('phpunit pest phpstan psalm phpcs phpcbf php-cs-fixer pint rector', {
  ...does((files, call) => [runTargets(files, call), /^(phpunit|pest)$/.test(call.name) && testsInEnvironment(call)], {
    [`-p -v --colors --testdox --stop-on-failure --no-coverage --coverage-text --parallel --no-progress --dry-run --diff
      --test --dirty`]: inert,
    '-l --filter --group --exclude-group --testsuite --level --memory-limit --standard --error-format': text,
    '-c --configuration --config --bootstrap': loaded,
    '--log-junit --coverage-html --coverage-clover': built,
  }),
  startup: loadsProject,
  examples: { 'phpunit --filter Parses': [runProject('phpunit')] },
});
