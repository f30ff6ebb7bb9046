import { type Act, actsWithAnyOptions, joined, type Spec } from '../../spec/index.ts';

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
