import {
  changeData,
  changeRemote,
  code,
  does,
  inert,
  network,
  path,
  program,
  runProject,
  secret,
  subcommand,
  text,
  values,
} from '../../../spec/index.ts';
import { changesData, dryRun, unlessDryRun } from '../shared/outward.ts';
import { built, listensOn, loaded, loadsProject, runs, runTargets, serves } from '../shared/project.ts';

export const appServers = program('uvicorn gunicorn hypercorn daphne granian', {
  ...serves('--host -b --bind', {
    '--reload --factory --preload --access-log --no-access-log --proxy-headers --check-config': inert,
    '-p -w -k -t --port --workers --worker-class --threads --timeout --log-level --loop --reload-dir --interface': text,
    '-c --config --app-dir --chdir --log-config': loaded,
    '--env-file': path('use'),
    '--access-logfile --error-logfile --pid': built,
  }),
  examples: {
    'uvicorn app:app --reload': [runProject('uvicorn'), network('loopback', 'listen')],
    'gunicorn -b 0.0.0.0:80 app:app': [runProject('gunicorn'), network('*', 'listen')],
  },
});

export const fastapi = program('fastapi streamlit', {
  subcommands: {
    dev: serves('--host', { '--port': text }),
    // Both listen on every address unless told otherwise.
    run: does((files, call) => [runTargets(files, call), network('*', 'listen')], { '--port --server.port': text }),
    deploy: does((_, call) => changeRemote('deploy', call.name)),
  },
  examples: { 'fastapi dev main.py': [runProject('fastapi dev'), network('loopback', 'listen')] },
});

const ALEMBIC_COMMANDS = {
  'current history heads branches show check revision migrate merge init': runs({
    '-v -i --verbose --indicate-current --autogenerate': inert,
    '-m -r --message --rev-range --rev-id --head': text,
  }),
  'upgrade stamp': changesData('change', { '--sql': dryRun }),
  downgrade: changesData('drop', { '--sql': dryRun }),
};

export const alembic = program('alembic', {
  sharedOptions: { '-c --config': loaded, '-n --name -x': text, '-q': inert },
  subcommands: ALEMBIC_COMMANDS,
  examples: {
    'alembic downgrade base': [changeData('drop', 'alembic downgrade')],
    'alembic upgrade head --sql': [runProject('alembic upgrade')],
  },
});

export const flask = program('flask quart', {
  sharedOptions: { '-A --app': loaded, '--debug --no-debug': inert, '-e --env-file': path('use') },
  subcommands: {
    run: serves('-h --host', { '--reload --no-reload': inert, '-p --port': text }),
    'routes test': runs(),
    shell: does((_, call) => code('python', call.stdin)),
    db: subcommand({ subcommands: ALEMBIC_COMMANDS }),
  },
  startup: loadsProject,
  examples: { 'flask db downgrade': [runProject('flask'), changeData('drop', 'flask db downgrade')] },
});

const DJANGO_SETTINGS = secret('show', "Django's settings");

export const django = program('manage.py django-admin django-admin.py django', {
  keptInProjects: true,
  sharedOptions: {
    '--noinput --no-input --no-color --traceback --skip-checks': inert,
    '-v --verbosity --settings --database': text,
    '--pythonpath': loaded,
  },
  subcommands: {
    test: runs({
      '-b -r --buffer --reverse --keepdb --failfast --parallel --shuffle --debug-sql --debug-mode --timing': inert,
      '-k -p --pattern --tag --exclude-tag': text,
    }),
    [`check makemigrations showmigrations sqlmigrate sqlflush inspectdb makemessages compilemessages findstatic startapp
      startproject show_urls help version collectstatic sqlsequencereset squashmigrations`]: runs({
      '-a --all --check --deploy --dry-run --empty --merge --list --plan': inert,
      '-l -n --locale --name --fail-level --tag': text,
    }),
    dumpdata: runs({ '--indent --format -e --exclude': text, '-o --output': built }),
    runserver: does((addresses, call) => [runProject(call.name), listensOn(addresses)], {
      '--noreload --nothreading --insecure': inert,
    }),
    'shell shell_plus': subcommand({
      options: { '-c --command': values('sources') },
      // The models are at hand there, and calls to them change the database.
      effects: ({ sources }, call) =>
        (sources.length > 0 ? sources : [call.stdin]).map((source) => [
          code('python', source),
          /\bsettings\.(\w*(SECRET|PASSWORD|TOKEN|_KEY)|DATABASES(?!\[.\w+.\]\[.(ENGINE|NAME|HOST|PORT)))/.test(
            source.text,
          ) && DJANGO_SETTINGS,
          /\.(delete|raw|execute)\(/.test(source.text) && changeData('drop', call.name),
          /\.(save|update|(?=\w*create)|set_password)\w*\(/.test(source.text) && changeData('change', call.name),
        ]),
    }),
    'diffsettings print_settings': does(() => DJANGO_SETTINGS),
    migrate: unlessDryRun((words, call) => changeData(words[1]?.text === 'zero' ? 'drop' : 'change', call.name), {
      '--plan --check': dryRun,
      '--fake --fake-initial --run-syncdb': inert,
    }),
    'loaddata createsuperuser changepassword createcachetable dbshell': changesData('change'),
    'flush reset_db reset_schema clearsessions remove_stale_contenttypes': changesData('drop'),
  },
  startup: loadsProject,
  examples: {
    'django-admin test app --keepdb': [runProject('django-admin test')],
    'django-admin flush --noinput': [runProject('django-admin'), changeData('drop', 'django-admin flush')],
    'django-admin migrate --plan': [runProject('django-admin migrate')],
  },
});

export const celery = program('celery', {
  sharedOptions: { '-A --app': loaded, '-l --loglevel': text },
  subcommands: { 'inspect status report': runs(), purge: changesData('drop', { '-f --force': inert }) },
  startup: loadsProject,
  examples: { 'celery -A app purge -f': [runProject('celery'), changeData('drop', 'celery purge')] },
});
