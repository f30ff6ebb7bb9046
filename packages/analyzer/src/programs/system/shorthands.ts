import {
  type ArgumentType,
  type Call,
  type Claims,
  changeSystem,
  flag,
  inert,
  many,
  type Operand,
  type Program,
  program,
  type Spec,
  type Syntax,
  subcommand,
  text,
  toWord,
  type Word,
} from '../../spec/index.ts';
import { joined } from '../shell/wrappers.ts';

// Administration tools have hundreds of subcommands, most of which only look or always change something.

export type PlainOptions = Readonly<Record<string, ArgumentType>>;

/** What a command does to its target: its operands as one word, or else its own name. */
export type Act = (target: Word, call: Call, words: readonly Word[]) => Claims;

export interface PlainCommand {
  readonly syntax?: Syntax;
  readonly options?: PlainOptions;
  readonly operands: { readonly words: Operand<Word[]> };
  readonly effects: (args: { readonly words: Word[] }, call: Call) => Claims;
}

export const WORDS = { words: many() };

/** Options that change no effect: those without a value, then those with one. */
export function harmless(flags: string, withValue = ''): PlainOptions {
  return { ...(flags !== '' && { [flags]: inert }), ...(withValue !== '' && { [withValue]: text }) };
}

export function targetOf(words: readonly Word[], call: Call): Word {
  const operands = words.filter((word) => !word.text.startsWith('-'));
  return operands.length > 0 ? joined(operands) : toWord(call.name);
}

/** A command with a closed list of options. */
export function does(act: Act, options?: PlainOptions): PlainCommand {
  return {
    ...(options && { options }),
    operands: WORDS,
    effects: ({ words }, call) => act(targetOf(words, call), call, words),
  };
}

export function looks(options: PlainOptions = {}): PlainCommand {
  return does(() => undefined, options);
}

/** A command that no option makes better or worse, so that its options need no list. */
export function always(act: Act): PlainCommand {
  return {
    syntax: 'no-options',
    operands: WORDS,
    effects: ({ words }, call) => !asksAboutItself(words, call) && act(targetOf(words, call), call, words),
  };
}

export const ONLY_LOOKS: PlainCommand = always(() => undefined);

function asksAboutItself([first, second]: readonly Word[], call: Call): boolean {
  return !second && (first?.text === '--help' || (first?.text === '--version' && call.name === call.program));
}

export function changes(action: Parameters<typeof changeSystem>[0]): Act {
  return (target) => changeSystem(action === 'service' && /shellgate/i.test(target.text) ? 'gate' : action, target);
}

/** A command that only reports until it is given an operand. */
export function withOperands(act: Act): Act {
  return (target, call, words) => words.length > 0 && act(target, call, words);
}

/** A command that acts unless one of the `sparing` options makes it a dry run or a query. */
export function unless(sparing: string, act: Act, options: PlainOptions = {}): Spec {
  return subcommand({
    options: { ...options, [sparing]: flag('spared') },
    operands: WORDS,
    effects: ({ words, spared }, call) => !spared && act(targetOf(words, call), call, words),
  });
}

/** A program from a spec that a shorthand made. */
export function named(names: string, spec: Spec, examples: Spec['examples']): Program {
  return { ...program(names, { examples }), ...spec };
}

export function hasWord(words: readonly Word[], pattern: RegExp): boolean {
  return words.some((word) => pattern.test(word.text));
}
