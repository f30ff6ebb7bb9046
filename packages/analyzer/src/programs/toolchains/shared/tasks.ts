import {
  type Call,
  type Claims,
  does,
  mayRun,
  type Options,
  passes,
  runProject,
  type Spec,
  textOf,
  toWord,
  type Word,
  type WordLike,
  withText,
} from '../../../spec/index.ts';
import { isOrdinaryTask, subcommandClaims, taskNameClaims } from '../../../words/task-names.ts';
import { declaredTask } from './declared-tasks.ts';
import { runTargets } from './project.ts';

/** Projects keep a task of the tool's own name, to call it with any arguments. */
const STANDS_FOR_TOOL =
  /^(cdk|sst|sls|serverless|wrangler|firebase|supabase|prisma|drizzle-kit|knex|sequelize|typeorm)$/;

/** Shell text that probably runs, among more that is not known. Only what is plainly harmful in it counts. */
export function mayRunText(text: WordLike): Claims {
  return mayRun([withText(toWord(text), `true ; ${textOf(text)}`)]);
}

/** Runs a task whose text is not known. One that is not plainly a check may run its arguments. */
export function runTask(name: Word, args: readonly Word[], call: Call): Claims {
  if (isOrdinaryTask(name.text))
    return [runProject(call.name), declaredTask(name, call), taskNameClaims(name), passes(args)];
  const command = STANDS_FOR_TOOL.test(name.text) ? [name, ...args] : args;
  return [
    runProject(call.name),
    declaredTask(name, call),
    taskNameClaims(name),
    mayRun(command),
    subcommandClaims(name.text, args),
  ];
}

/** Every operand is a task. */
export function runsTasks(options: Options = {}): Spec {
  return does(
    (tasks, call) => [
      runTargets(tasks, call),
      tasks.map((task) => declaredTask(task, call)),
      tasks.map(taskNameClaims),
    ],
    options,
  );
}
