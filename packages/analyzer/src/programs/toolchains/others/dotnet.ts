import {
  attachedText,
  callService,
  changeData,
  does,
  inert,
  install,
  means,
  nothing,
  program,
  reports,
  runProject,
  subcommand,
  text,
} from '../../../spec/index.ts';
import { changesData, changesPackages, changesRegistry, installs, publishes } from '../shared/outward.ts';
import { built, loaded, runs } from '../shared/project.ts';

const BUILD = {
  '--no-build --no-restore --nologo --no-incremental --self-contained --verify-no-changes --list-tests': inert,
  '-p:* --property:* -warnaserror*': attachedText,
  '-c -f -l -r -v --configuration --framework --logger --runtime --verbosity --filter --collect --severity': text,
  '--project -s --settings': loaded,
  '-o --output --results-directory': built,
};

export const dotnet = program('dotnet', {
  options: { '--info --list-sdks --list-runtimes': inert },
  effects: nothing,
  subcommands: {
    // `publish` only fills a folder.
    'build test run watch clean format pack publish sln': runs(BUILD),
    new: runs({ '-n --name -f --framework': text, '-o --output': built }),
    restore: does(() => install('nuget'), { '--locked-mode': inert }),
    'add package': installs('nuget', { '-v --version': text }),
    list: reports({ '--include-transitive': inert, '--outdated --vulnerable': means(callService('nuget')) }),
    'tool workload': subcommand({
      subcommands: {
        list: reports({ '-g --global': inert }),
        restore: installs('nuget'),
        'install update uninstall': changesPackages({ '-g --global': inert }),
      },
    }),
    nuget: subcommand({ subcommands: { push: publishes('nuget'), delete: changesRegistry('nuget', 'delete') } }),
    ef: subcommand({
      subcommands: {
        migrations: runs(BUILD),
        database: subcommand({
          subcommands: { update: changesData('change'), drop: changesData('drop', { '-f --force': inert }) },
        }),
      },
    }),
  },
  examples: {
    'dotnet test -c Release': [runProject('dotnet test')],
    'dotnet ef database drop -f': [changeData('drop', 'dotnet ef database drop')],
  },
});
