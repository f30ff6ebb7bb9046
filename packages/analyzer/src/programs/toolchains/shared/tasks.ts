import {
  ANY,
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
  unknown,
  type Word,
  type WordLike,
  withText,
} from '../../../spec/index.ts';
import { isOrdinaryTask, reachesFar } from '../../../words/task-names.ts';
import { runTargets } from './project.ts';

export function doubtTask(name: Word): Claims {
  return (reachesFar(name.text) || name.text.includes(ANY)) && unknown('operand', name);
}

/** Shell text that probably runs, among more that is not known. Only what is plainly harmful in it counts. */
export function mayRunText(text: WordLike): Claims {
  return mayRun([withText(toWord(text), `true ; ${textOf(text)}`)]);
}

/** Runs a task whose text is not known. One that is not plainly a check may run its arguments. */
export function runTask(name: Word, args: readonly Word[], call: Call): Claims {
  return [runProject(call.name), doubtTask(name), isOrdinaryTask(name.text) ? passes(args) : mayRun(args)];
}

/** Every operand is a task. */
export function runsTasks(options: Options = {}): Spec {
  return does((tasks, call) => [runTargets(tasks, call), tasks.map(doubtTask)], options);
}
