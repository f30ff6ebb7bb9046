import { type Claims, unknown } from '../claims.ts';
import type { Word } from '../words/word.ts';
import { globAsOutput } from './argument-types.ts';
import type { Grammar } from './grammar.ts';

/** Shares the words out among the declared operands, into `args`. False when a required one is missing. */
export function bindOperands(
  declared: Grammar['operands'],
  words: readonly Word[],
  dashesAt: number | undefined,
  args: Record<string, unknown>,
  claims: Claims[],
): boolean {
  const separates = dashesAt !== undefined && declared.some(({ count }) => count === 'after-dashes');
  const end = separates ? dashesAt : words.length;
  let required = declared.filter(({ count }) => count === 'one').length;
  const complete = required <= end;
  let next = 0;
  for (const { name, count, type } of declared) {
    if (count === 'one') required--;
    const spare = Math.max(0, end - next - required);
    const size = count === 'many' ? spare : Math.min(1, spare);
    const taken = count === 'after-dashes' ? words.slice(end) : words.slice(next, next + size);
    if (count !== 'after-dashes') next += size;
    args[name] = count === 'one' || count === 'optional' ? taken[0] : taken;
    if (type.claims) for (const word of taken) claims.push(type.claims(word));
    const last = count === 'optional' && next > 0 ? words[next - 1] : undefined;
    if (last) claims.push(globAsOutput(type, last));
  }
  if (next < end) for (const word of words.slice(next, end)) claims.push(unknown('operand', word));
  if (!complete) claims.push(unknown('operand', '(a missing operand)'));
  return complete;
}
