import { type Claims, concealed, unknown } from '../claims.ts';
import type { Stream } from '../words/stream.ts';
import { ANY, hasUnknown, hasWildcard, type Word } from '../words/word.ts';

export function reachesInterpreter({ taint }: Stream): Claims {
  const from = taint?.download === undefined ? 'decoded' : 'download';
  const source = taint?.[from];
  return source !== undefined && { claim: 'effect', effect: { kind: 'flow', from, to: 'interpreter', source } };
}

/** Unknown text inside shell code can be any command. A file's name there can be too, though it rarely is. */
export function unclearCode(written: Word, { text, partial }: Stream, isShell: boolean): Claims {
  if (text.trim() === ANY || (isShell && hasUnknown(text))) return concealed('code', written);
  return (partial || hasUnknown(text) || hasWildcard(text)) && unknown('word', written);
}
