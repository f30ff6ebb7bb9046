import {
  actsUnless,
  actsWithAnyOptions,
  attached,
  attachedText,
  callService,
  changeData,
  changesSystem,
  does,
  exec,
  HELP,
  harmless,
  hasWord,
  inert,
  install,
  many,
  means,
  nothing,
  program,
  reports,
  runProject,
  secret,
  subcommand,
  text,
  values,
  type Word,
  withText,
} from '../../../spec/index.ts';
import { subcommandClaims } from '../../../words/task-names.ts';
import {
  changesData,
  changesPackages,
  changesRegistry,
  changesSettings,
  dryRun,
  installs,
  publishes,
} from '../shared/outward.ts';
import { built, loaded, loadsProject, runs, runTargets } from '../shared/project.ts';
import { msbuildProperties, msbuildTargets } from './msbuild.ts';

const BUILD = {
  ...harmless(
    `--blame --disable-build-servers --list-tests --no-build --no-dependencies --no-incremental --no-restore
    --no-self-contained --nologo --self-contained --verify-no-changes`,
    `-a -c -f -l -r -v --arch --collect --configuration --filter --framework --logger --os --runtime --severity
    --verbosity --version-suffix`,
  ),
  '-p:* --property:*': attached(msbuildProperties),
  '-t:* --target:*': attached(msbuildTargets),
  '-warnaserror* -clp:* -m:* --tl:* --collect:* --logger:* -v:*': attachedText,
  '--project -s --settings': loaded,
  '-o --output --results-directory': built,
};

const launches = subcommand({
  options: {
    ...HELP,
    ...BUILD,
    ...harmless('--no-hot-reload --no-launch-profile', '--launch-profile'),
    '--project': values('projects', loaded),
  },
  operands: { args: many() },
  effects: ({ args, projects }, call) => {
    // `watch` also repeats any other command.
    if (call.name === 'dotnet watch' && !/^(run|test|build|)$/.test(args[0]?.text ?? ''))
      return exec(['dotnet', ...args]);
    return [runTargets(args, call), subcommandClaims(projects.at(-1)?.text ?? '', args)];
  },
});

const entityFramework = subcommand({
  sharedOptions: {
    ...harmless(
      '-v --json --no-build --no-color --prefix-output --verbose',
      '-c --configuration --context --framework --runtime',
    ),
    '-p -s --project --startup-project': loaded,
  },
  subcommands: {
    migrations: runs({
      ...harmless('-i --idempotent --no-connect --no-transactions', '-n --namespace'),
      '-o --output --output-dir': built,
      // `remove --force` first reverts the migration in the database.
      '-f --force': means(changeData('drop', 'the last migration')),
    }),
    dbcontext: subcommand({ subcommands: { 'list optimize script': runs({ '-o --output --output-dir': built }) } }),
    database: subcommand({
      subcommands: {
        update: changesData('change'),
        drop: changesData('drop', { '-f --force': inert, '--dry-run': dryRun }),
      },
    }),
  },
});

const isProperty = ({ text }: Word): boolean => text.startsWith('/p:');

export const dotnet = program('dotnet', {
  options: { '--info --list-sdks --list-runtimes': inert },
  effects: nothing,
  subcommands: {
    // `publish` only fills a folder.
    'build test clean pack publish': does(
      (words, call) => [
        runTargets(
          words.filter((word) => !isProperty(word)),
          call,
        ),
        words.filter(isProperty).map((word) => msbuildProperties.claims?.(withText(word, word.text.slice(3)))),
      ],
      BUILD,
    ),
    'run watch': launches,
    'format sln': runs({ ...BUILD, '--diagnostics --exclude --include': text }),
    remove: runs(),
    // It ends only the compiler's own helpers.
    'build-server': reports(),
    msbuild: actsWithAnyOptions((_, __, words) => exec(['msbuild', ...words])),
    'dev-certs': actsUnless('-c --check', changesSystem('settings'), harmless('-t --clean --trust')),
    'user-jwts': actsWithAnyOptions(() => secret('show', "the project's tokens")),
    new: {
      ...runs({ '-n --name -f --framework': text, '-o --output': built }),
      subcommands: { 'install uninstall update': changesPackages() },
    },
    'user-secrets': actsWithAnyOptions((_, __, words) =>
      secret(hasWord(words, /^list$/) ? 'show' : 'change', "the project's user secrets"),
    ),
    restore: does(() => install('nuget'), {
      ...harmless(
        '-f --disable-parallel --force --force-evaluate --locked-mode --no-cache --nologo',
        '-r -v --runtime --verbosity',
      ),
      '--packages': built,
    }),
    'add package': does(
      (words, call) =>
        hasWord(words, /^reference$/) && !hasWord(words, /^package$/)
          ? runTargets(words, call)
          : install('nuget', words),
      { '-v --version': text },
    ),
    list: reports({ '--include-transitive': inert, '--outdated --vulnerable': means(callService('nuget')) }),
    'tool workload': subcommand({
      subcommands: {
        list: reports({ '-g --global': inert }),
        restore: installs('nuget'),
        'install update uninstall': changesPackages({ '-g --global': inert }),
      },
    }),
    nuget: subcommand({
      subcommands: {
        push: publishes('nuget'),
        delete: changesRegistry('nuget', 'delete'),
        list: reports(),
        'add remove update enable disable': changesSettings(),
        locals: actsUnless('-l --list', changesSystem('packages'), harmless('-c --clear')),
      },
    }),
    ef: entityFramework,
  },
  // It evaluates project files, and `global.json` can name an SDK in the project.
  startup: loadsProject,
  examples: {
    'dotnet test -c Release': [runProject('dotnet test')],
    'dotnet ef database drop -f': [runProject('dotnet'), changeData('drop', 'dotnet ef database drop')],
  },
});

export const dotnetEf = program('dotnet-ef', {
  ...entityFramework,
  examples: { 'dotnet-ef migrations add A -p src/Data': [runProject('dotnet-ef migrations')] },
});

export const nuget = program('nuget', {
  subcommands: {
    restore: does(() => install('nuget')),
    push: publishes('nuget'),
    delete: changesRegistry('nuget', 'delete'),
  },
  examples: { 'nuget restore App.sln': [install('nuget')] },
});
