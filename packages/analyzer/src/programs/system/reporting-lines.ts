import {
  type Act,
  acts,
  actsWithAnyOptions,
  changeSystem,
  joined,
  type PlainOptions,
  type Spec,
  withOperands,
} from '../../spec/index.ts';

/** For each program, the arguments with which it only reports. A pattern spans all of them, options included. */
export type Reports = Readonly<Record<string, RegExp>>;

export function namesOf(reports: Reports): string {
  return Object.keys(reports).join(' ');
}

/** Programs that act unless they are called in one of a few known ways. */
export function reportsOrActs(reports: Reports, act: Act): Spec {
  return actsWithAnyOptions(
    (target, call, words) => !reports[call.program]?.test(joined(words).text) && act(target, call, words),
  );
}

/** A tool whose operands form a sentence, which changes settings unless it has this form. */
export function looksWhen(sentence: RegExp, options: PlainOptions = {}): Spec {
  return acts(
    withOperands((target) => !sentence.test(target.text) && changeSystem('settings', target)),
    options,
  );
}
