import { type Claims, concealed, unknown, unseenCode } from '../claims.ts';
import type { Stream } from '../words/stream.ts';
import { ANY, hasUnknown, hasWildcard, type Word } from '../words/word.ts';

const QUOTED = /'(?:[^'\\\n]|\\.){0,500}'|"(?:[^"\\\n]|\\.){0,500}"/g;

export function reachesInterpreter({ taint }: Stream): Claims {
  const from = taint?.download === undefined ? 'decoded' : 'download';
  const source = taint?.[from];
  return source !== undefined && { claim: 'effect', effect: { kind: 'flow', from, to: 'interpreter', source } };
}

/** Unknown text inside shell code can be any command. A file's name there can be too, though it rarely is. */
export function unclearCode(written: Word, { text, partial }: Stream, isShell: boolean): Claims {
  if (text.trim() === ANY || (isShell && hasUnknown(text))) return concealed('code', written);
  if (!partial && !isComputed(text)) return undefined;
  // Inside a program's quotes it is a value, which the program's reader follows.
  const isValue = !isShell && !partial && !isComputed(text.replace(QUOTED, ''));
  return (isValue ? unseenCode : unknown)('word', written);
}

const isComputed = (text: string): boolean => hasUnknown(text) || hasWildcard(text);
