import type { Claims } from '../claims.ts';
import type { Word } from '../words/word.ts';
import { type ArgumentType, inert, many, text } from './argument-types.ts';
import { type Call, type Options, type Spec, subcommand } from './spec.ts';

// Short ways to write the commonest specs.

/** Options whose values do not reach a spec's `effects` function. */
export type PlainOptions = Readonly<Record<string, ArgumentType>>;

export const HELP = { '-h --help --version': inert };
export const WORDS = { words: many() };

/** Options that change no effect: those without a value, then those with one. */
export function harmless(flags: string, withValue = ''): PlainOptions {
  return { ...(flags !== '' && { [flags]: inert }), ...(withValue !== '' && { [withValue]: text }) };
}

/** Has effects that depend on its operands alone. */
export function does(effects: (words: Word[], call: Call) => Claims, options: Options = {}): Spec {
  return subcommand({
    options: { ...HELP, ...options },
    operands: WORDS,
    effects: ({ words }, call) => effects(words, call),
  });
}

/** Has these effects, whatever its operands and options turn out to be. */
export function always(claims: Claims, options: Options = {}): Spec {
  return { options, operands: WORDS, effects: () => claims };
}

/** Only prints what it knows. */
export function reports(options: Options = {}): Spec {
  return does(nothing, options);
}

/** For a program that does nothing without a subcommand. */
export const nothing = (): Claims => undefined;

/** For a subcommand that takes options anywhere, below a program whose own end at the first operand. */
export const gnu = (spec: Spec): Spec => ({ ...spec, syntax: 'gnu' });

export function hasWord(words: readonly Word[], pattern: RegExp): boolean {
  return words.some((word) => pattern.test(word.text));
}
