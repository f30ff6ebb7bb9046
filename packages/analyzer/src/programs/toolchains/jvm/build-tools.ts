import {
  attached,
  attachedText,
  callService,
  changeData,
  changeRemote,
  directory,
  does,
  inert,
  means,
  network,
  program,
  runProject,
  text,
  unknown,
  withText,
  write,
} from '../../../spec/index.ts';
import { dryRun, unlessDryRun } from '../shared/outward.ts';
import { built, checks, fixes, loaded, loadsProject } from '../shared/project.ts';
import { applicationArguments, buildProperty, runGoals } from './goals.ts';

export const maven = program('mvn mvnw mvnd', {
  ...does(runGoals, {
    [`-am -amd -B -e -fae -ff -fn -N -nsu -ntp -o -q -U -v -V -X -also-make -batch-mode -errors -fail-at-end -offline -quiet
      -no-transfer-progress -update-snapshots`]: inert,
    '-P* -T*': attachedText,
    '-D*': attached(buildProperty),
    '-D': buildProperty,
    '-l -log-file': built,
    '-P -T -pl -rf -projects -threads': text,
    '-f -file -s -settings': loaded,
  }),
  syntax: 'words',
  keptInProjects: true,
  // `.mvn` holds extensions and options for the JVM.
  startup: loadsProject,
  examples: {
    'mvn -q clean install -DskipTests': [runProject('mvn')],
    'mvn deploy': [runProject('mvn'), callService('mvn'), changeRemote('publish', 'deploy')],
  },
});

export const gradle = program('gradle gradlew', {
  ...unlessDryRun(runGoals, {
    [`-d -i -q -s -S -v -w --all --build-cache --no-build-cache --configuration-cache --no-configuration-cache --continue
      --daemon --no-daemon --debug --fail-fast --info --offline --parallel --quiet --refresh-dependencies --rerun
      --rerun-tasks --stacktrace --status --stop --full-stacktrace --warn --no-parallel --no-scan --no-watch-fs --profile
      --configure-on-demand --no-configure-on-demand --show-version`]: inert,
    '-x --configuration --console --dependency --exclude-task --gradle-version --group --max-workers --tests --warning-mode':
      text,
    '--args': applicationArguments,
    '--publishImage': means(changeRemote('publish', 'the image')),
    '-D -P --system-prop --project-prop': buildProperty,
    '-m --dry-run': dryRun,
    '-b -I --build-file --init-script': loaded,
    '-p --project-dir': directory,
    '--scan': means(network('scans.gradle.com', 'send')),
  }),
  keptInProjects: true,
  startup: loadsProject,
  examples: {
    'gradle :app:assembleRelease test --tests A': [runProject('gradle')],
    'gradle flywayClean': [runProject('gradle'), changeData('drop', 'flywayClean')],
  },
});

export const sbt = program('sbt mill ant lein', {
  ...does(
    (commands, call) => {
      const goals = commands.flatMap((command) => command.text.split(/[;\s]+/).map((part) => withText(command, part)));
      const evaluates = goals.filter(({ text }) => /^(eval|set|run-in-shell)$/.test(text));
      return [runGoals(goals, call), evaluates.map((goal) => unknown('code', goal))];
    },
    { '-batch -no-colors -v': inert, '-D*': attachedText },
  ),
  syntax: 'words',
  startup: loadsProject,
  examples: { "sbt clean 'testOnly a.B'": [runProject('sbt')] },
});

export const kotlinLinters = program('ktlint detekt', {
  ...checks({ '-F --format --auto-correct': fixes, '--relative': inert, '--reporter --config --input': text }),
  examples: { 'ktlint -F src': [write('src')] },
});
