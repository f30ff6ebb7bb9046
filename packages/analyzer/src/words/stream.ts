import { mergeTaint, type Taint } from './taint.ts';
import { ANY, type Word } from './word.ts';

/** What a command reads or prints. Like a word's, its text holds markers; a line with a wildcard stands for many. */
export interface Stream {
  readonly text: string;
  readonly taint?: Taint;
  /** Any of the lines may be missing, and they may come in any order. */
  readonly partial?: boolean;
  /** It is the content of this file, which is read only if that turns out to matter. */
  readonly file?: string;
}

export const SILENCE: Stream = { text: '' };
export const UNKNOWN_TEXT: Stream = { text: ANY };
/** Nothing is connected to stdin, so a host may type into it later. */
export const TERMINAL: Stream = { text: ANY };

const LONGEST_FOLLOWED = 1 << 20;

export function concat(first: Stream, second: Stream): Stream {
  if (first === SILENCE) return second;
  if (second === SILENCE) return first;
  const unknown = first.text === ANY || second.text === ANY || first.text.length > LONGEST_FOLLOWED;
  return {
    text: unknown ? ANY : first.text + second.text,
    taint: mergeTaint(first.taint, second.taint),
    partial: first.partial || second.partial,
  };
}

/** The stream, when only some of its lines may come through. */
export function someLines(stream: Stream): Stream {
  return stream === SILENCE ? stream : { text: stream.text, taint: stream.taint, partial: true };
}

/** Each line as one word. */
export function linesOf({ text, taint }: Stream): Word[] {
  return text
    .split('\n')
    .filter((line) => line !== '')
    .map((line) => ({ text: line, taint }));
}
