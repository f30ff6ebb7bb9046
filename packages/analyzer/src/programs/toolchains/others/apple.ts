import {
  attachedText,
  directory,
  inert,
  install,
  nothing,
  program,
  read,
  runProject,
  subcommand,
  text,
  write,
} from '../../../spec/index.ts';
import { changesRegistry, installs, upgrades } from '../shared/outward.ts';
import { built, checks, fixes, formats, loaded, onlyChecks, runs } from '../shared/project.ts';
import { runsTasks } from '../shared/tasks.ts';

export const swift = program('swift', {
  effects: nothing,
  subcommands: {
    'build test run': runs({
      '-q -v --verbose --parallel --build-tests --skip-build --enable-code-coverage --show-bin-path': inert,
      '-c --configuration --filter --skip --product --target': text,
      '--package-path': directory,
    }),
    package: subcommand({
      subcommands: {
        'clean describe dump-package show-dependencies init': runs({ '--type': text }),
        resolve: installs('swift'),
        update: upgrades('swift'),
      },
    }),
  },
  examples: { 'swift test --filter A': [runProject('swift test')] },
});

export const xcodebuild = program('xcodebuild', {
  ...runsTasks({
    '-list -quiet -json -version -showsdks -showBuildSettings -showdestinations -skipMacroValidation': inert,
    '-only-testing:* -skip-testing:*': attachedText,
    '-scheme -target -configuration -destination -sdk -arch -testPlan -enableCodeCoverage': text,
    '-project -workspace': loaded,
    '-derivedDataPath -resultBundlePath -archivePath': built,
  }),
  syntax: 'words',
  examples: { 'xcodebuild -scheme App test': [runProject('xcodebuild')] },
});

export const swiftlint = program('swiftlint', {
  ...checks({ '--fix --autocorrect': fixes, '--strict --quiet': inert, '--config --reporter': text }),
  examples: { 'swiftlint --fix Sources': [write('Sources')] },
});

export const swiftformat = program('swiftformat', {
  ...formats({ '--lint --dryrun': onlyChecks, '--config --swiftversion': text }),
  examples: { 'swiftformat --lint .': [read('.')] },
});

export const pod = program('pod', {
  subcommands: {
    install: installs('cocoapods', { '--repo-update': inert }),
    update: upgrades('cocoapods'),
    trunk: changesRegistry('cocoapods'),
  },
  examples: { 'pod install': [install('cocoapods')] },
});
