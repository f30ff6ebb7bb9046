import {
  ANY,
  type Call,
  type Claims,
  code,
  hasUnknown,
  hasWildcard,
  read,
  type Stream,
  unknown,
  type Word,
} from '../../spec/index.ts';
import { taintOf } from '../../words/taint.ts';

/** A sed or awk program, joined from its pieces and files, and whatever keeps it from being known in full. */
export function programText(
  pieces: readonly Word[],
  files: readonly Word[],
  call: Call,
): { text: string; claims: Claims } {
  const claims: Claims[] = [];
  const loaded = files.map((file): Word => {
    const stream = file.text === '-' ? call.stdin : call.contentOf(file);
    const text = file.text === '-' ? stream.text : call.readText(file);
    if (file.text !== '-') claims.push(read(file));
    if (text === undefined) claims.push(unknown('code', file));
    return { text: text ?? '', taint: stream.taint, source: file.text };
  });
  const all = [...pieces, ...loaded];
  for (const piece of all) {
    const isComputed = hasUnknown(piece.text) || hasWildcard(piece.text);
    if (isComputed) claims.push(unknown('word', piece));
    // Both languages can run commands, so a program that is fetched whole is fetched code.
    const isFetched = piece.taint?.download !== undefined || piece.taint?.decoded !== undefined;
    if (isFetched && (piece.text === '' || piece.text.trim() === ANY)) claims.push(code('other', piece));
  }
  return { text: all.map(({ text }) => text).join('\n'), claims };
}

/** Unknown text that a filter makes from its input. */
export function madeFromInput(files: readonly Word[], call: Call): Stream {
  return { text: ANY, taint: taintOf([call.stdin, ...files.map((file) => call.contentOf(file))]) };
}
