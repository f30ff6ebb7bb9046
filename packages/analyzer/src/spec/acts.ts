import { type Claims, changeSystem } from '../claims.ts';
import { joined, toWord, type Word } from '../words/word.ts';
import { flag } from './argument-types.ts';
import { nothing, type PlainOptions, WORDS } from './shapes.ts';
import { type Call, type Spec, subcommand } from './spec.ts';

// Administration tools have hundreds of subcommands, most of which only look or always change something.

/** What a command does to its target: its operands as one word, or else its own name. */
export type Act = (target: Word, call: Call, words: readonly Word[]) => Claims;

export function targetOf(words: readonly Word[], call: Call): Word {
  const operands = words.filter((word) => !word.text.startsWith('-'));
  return operands.length > 0 ? joined(operands) : toWord(call.name);
}

/** A command with a closed list of options. */
export function acts(act: Act, options?: PlainOptions): Spec {
  return subcommand({
    ...(options && { options }),
    operands: WORDS,
    effects: ({ words }, call) => act(targetOf(words, call), call, words),
  });
}

/** A command that no option makes better or worse, so that its options need no list and arrive among `words`. */
export function actsWithAnyOptions(act: Act): Spec {
  return {
    ...acts((target, call, words) => !asksAboutItself(words, call) && act(target, call, words)),
    syntax: 'no-options',
  };
}

export const ONLY_LOOKS: Spec = actsWithAnyOptions(nothing);

/** A command that acts unless one of the `sparing` options makes it a dry run or a query. */
export function actsUnless(sparing: string, act: Act, options: PlainOptions = {}): Spec {
  return subcommand({
    options: { ...options, [sparing]: flag('spared') },
    operands: WORDS,
    effects: ({ words, spared }, call) => !spared && act(targetOf(words, call), call, words),
  });
}

/** A command that only reports until it is given an operand. */
export function withOperands(act: Act): Act {
  return (target, call, words) => words.length > 0 && act(target, call, words);
}

export function changesSystem(action: Parameters<typeof changeSystem>[0]): Act {
  return (target) => changeSystem(action === 'service' && /shellgate/i.test(target.text) ? 'gate' : action, target);
}

function asksAboutItself([first, second]: readonly Word[], call: Call): boolean {
  return !second && (first?.text === '--help' || (first?.text === '--version' && call.name === call.program));
}
