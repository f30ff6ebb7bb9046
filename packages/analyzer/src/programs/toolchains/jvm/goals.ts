import {
  type Call,
  type Claims,
  callService,
  changeData,
  changeRemote,
  changeSystem,
  remove,
  runProject,
  secret,
  toWord,
  unknown,
  valued,
  type Word,
  withText,
} from '../../../spec/index.ts';
import { abbreviates, subcommandClaims, taskNameClaims } from '../../../words/task-names.ts';
import { isSecretName } from '../../../words/variables.ts';
import { declaredTask } from '../shared/declared-tasks.ts';
import { showSettings } from '../shared/outward.ts';
import { leavesFolder } from '../shared/project.ts';

const DROPS_DATA = /flyway:?clean|drop-?all|^docker:volume-remove/;
const CHANGES_DATA = /flyway:?(migrate|undo|repair|baseline)|liquibase:?(update|rollback)|^sql:execute/;
/** These fill the local cache, or format the sources. */
const STAYS_LOCAL = /^install$|installdist$|tomavenlocal$|^publishlocal$|spotless\w*:?apply$/;
const PUBLISHES =
  /(^|:)(deploy|publish|upload)[^:]*$|^release:|(^|:)jib(:build)?$|jib-maven-plugin.*:build$|docker:?push|closeandrelease|distributionupload/;
const CHANGES_REMOTE = /(^|:)sonar(qube)?$|^scm:(checkin|tag|untag|branch)|^(k8s|oc|fabric8):(apply|push)/;
const STOPS_CONTAINERS = /^docker:(stop|remove)|composedown|docker(stop|remove)/;
const STARTS_CONTAINERS = /^docker:(build|start|run)$|compose(up|build|pull)|build-?image$|dockerbuild|^dockerrun/;
const OFTEN_SHORTENED = ['publish', 'deploy', 'release', 'dropAll', 'flywayClean', 'flywayMigrate', 'uploadArchives'];
/** With this setting Hibernate drops every table when the application starts. */
const RECREATES_SCHEMA = /(ddl-auto|hbm2ddl\.auto)=(create(?!-only)|drop)/;

export function runGoals(goals: readonly Word[], call: Call): Claims {
  return [runProject(call.name), goals.map((goal) => [goalClaims(goal, call), declaredTask(goal, call)])];
}

/** What a Maven goal, or a Gradle or sbt task, does beyond building. */
function goalClaims(goal: Word, call: Call): Claims {
  const name = goal.text.toLowerCase();
  if (DROPS_DATA.test(name)) return changeData('drop', goal);
  if (CHANGES_DATA.test(name)) return changeData('change', goal);
  if (/(^|:)(properties|effective-settings)$|^help:system$/.test(name)) return showSettings([], call);
  if (STAYS_LOCAL.test(name)) return undefined;
  if (PUBLISHES.test(name)) return [callService(call.program), changeRemote('publish', goal)];
  if (CHANGES_REMOTE.test(name)) return [callService(call.program), changeRemote('change', goal)];
  if (STOPS_CONTAINERS.test(name)) return changeSystem('service', goal);
  if (STARTS_CONTAINERS.test(name)) return [callService('docker'), changeSystem('container', goal)];
  if (name.endsWith(':purge-local-repository')) return changeSystem('packages', goal);
  // Maven fetches a plug-in that is named in full, and `exec` runs what its properties say.
  if (call.program.startsWith('mvn') && /^[^.]*\.[^:]*:[^:]*:|^exec:exec|^dependency:get|^archetype:/.test(name))
    return unknown('operand', goal);
  const task = withText(goal, goal.text.replace(/^:?([\w-]+:)+|^:/, ''));
  const isShortened = call.program.startsWith('gradle') && OFTEN_SHORTENED.some((full) => abbreviates(task.text, full));
  return isShortened ? unknown('operand', goal) : taskNameClaims(task);
}

/** What an application is told to do when it starts. */
export function applicationClaims(program: string, args: readonly Word[]): Claims {
  return [
    subcommandClaims(program, args),
    args.map((arg) => RECREATES_SCHEMA.test(arg.text) && changeData('drop', arg)),
  ];
}

export const applicationArguments = valued((line) => applicationClaims('', line.text.split(' ').map(toWord)));

/** A `-D` property can make an ordinary build push what it built, or pick what `help:evaluate` prints. */
export const buildProperty = valued((property) => {
  if (RECREATES_SCHEMA.test(property.text)) return changeData('drop', property);
  const line = /^(?:exec\.args|spring-boot\.run\.arguments)=(.*)/s.exec(property.text)?.[1];
  if (line !== undefined) return applicationArguments.claims?.(withText(property, line));
  if (/^(?!.*skip)[\w.-]+\.(push|deploy|publish)(=true)?$/i.test(property.text))
    return changeRemote('publish', property);
  const buildFolder = withText(property, /(?:^|\.)buildDir=(.*)/s.exec(property.text)?.[1] ?? '');
  // `clean` deletes it.
  if (leavesFolder(buildFolder)) return remove(buildFolder, { recursive: true });
  const expression = /^expression=(.*)/s.exec(property.text)?.[1];
  if (expression === undefined) return undefined;
  const isSecret =
    /^(env|settings(\.(servers|proxies|profiles).*)?|session.*)$/.test(expression) ||
    isSecretName(expression.replaceAll('.', '_'));
  return isSecret && secret('show', expression);
});
