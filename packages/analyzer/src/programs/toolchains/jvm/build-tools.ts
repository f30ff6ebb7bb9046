import {
  attachedText,
  type Call,
  type Claims,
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
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { dryRun, showSettings, unlessDryRun } from '../shared/outward.ts';
import { checks, fixes, loaded } from '../shared/project.ts';

/** What a Maven goal, or a Gradle or sbt task, does beyond building. */
function goalClaims(goal: Word, call: Call): Claims {
  const name = goal.text.toLowerCase();
  if (/flyway:?clean|liquibase:?dropall/.test(name)) return changeData('drop', goal);
  if (/flyway:?(migrate|undo|repair)|liquibase:?(update|rollback)/.test(name)) return changeData('change', goal);
  if (/(^|:)(properties|effective-settings)$/.test(name)) return showSettings([], call);
  // These fill the local cache only.
  if (/^install$|installdist$|tomavenlocal$|^publishlocal$/.test(name)) return undefined;
  if (/(^|:)(deploy|publish)|^release:|(^|:)jib(:build)?$/.test(name))
    return [callService(call.program), changeRemote('publish', goal)];
  // Maven fetches a plug-in that is named in full, and `exec` runs what its properties say.
  if (call.program.startsWith('mvn') && /^[^.]*\.[^:]*:[^:]*:|^exec:exec|^dependency:get|^archetype:/.test(name))
    return unknown('operand', goal);
  return taskNameClaims(withText(goal, goal.text.replace(/^:?([\w-]+:)+/, '')));
}

function runGoals(goals: readonly Word[], call: Call): Claims {
  return [runProject(call.name), goals.map((goal) => goalClaims(goal, call))];
}

export const maven = program('mvn mvnw mvnd', {
  ...does(runGoals, {
    [`-am -amd -B -e -fae -ff -fn -N -ntp -o -q -U -v -V -X -also-make -batch-mode -errors -fail-at-end -offline -quiet
      -no-transfer-progress -update-snapshots`]: inert,
    '-D* -P* -T*': attachedText,
    '-D -P -T -pl -rf -projects -threads': text,
    '-f -file -s -settings': loaded,
  }),
  syntax: 'words',
  keptInProjects: true,
  examples: {
    'mvn -q clean install -DskipTests': [runProject('mvn')],
    'mvn deploy': [runProject('mvn'), callService('mvn'), changeRemote('publish', 'deploy')],
  },
});

export const gradle = program('gradle gradlew', {
  ...unlessDryRun(runGoals, {
    [`-d -i -q -s -S -v -w --all --build-cache --no-build-cache --configuration-cache --no-configuration-cache --continue
      --daemon --no-daemon --debug --fail-fast --info --offline --parallel --quiet --refresh-dependencies --rerun
      --rerun-tasks --stacktrace --status --stop`]: inert,
    '-D -P -x --args --configuration --console --dependency --exclude-task --max-workers --tests --warning-mode': text,
    '-m --dry-run': dryRun,
    '-b -I --build-file --init-script': loaded,
    '-p --project-dir': directory,
    '--scan': means(network('scans.gradle.com', 'send')),
  }),
  keptInProjects: true,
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
  examples: { "sbt clean 'testOnly a.B'": [runProject('sbt')] },
});

export const kotlinLinters = program('ktlint detekt', {
  ...checks({ '-F --format --auto-correct': fixes, '--relative': inert, '--reporter --config --input': text }),
  examples: { 'ktlint -F src': [write('src')] },
});
