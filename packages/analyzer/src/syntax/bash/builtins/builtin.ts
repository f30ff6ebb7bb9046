import { type Claims, prints } from '../../../claims.ts';
import { SILENCE } from '../../../words/stream.ts';
import type { Word } from '../../../words/word.ts';
import type { BashShell } from '../shell.ts';

/** A builtin that changes the shell's own state. It returns `undefined` to leave the call to the spec of that name. */
export type Builtin = (args: readonly Word[], shell: BashShell, name: string) => Exclude<Claims, false>;

export const SILENT = prints(SILENCE);

/** The leading option letters, and the words after them. */
export function splitOptions(args: readonly Word[]): { letters: string; operands: readonly Word[] } {
  const found = args.findIndex(({ text }) => !/^[-+][A-Za-z]+$/.test(text));
  const end = found < 0 ? args.length : found;
  const letters = args
    .slice(0, end)
    .map(({ text }) => text.slice(1))
    .join('');
  return { letters, operands: args.slice(args[end]?.text === '--' ? end + 1 : end) };
}
