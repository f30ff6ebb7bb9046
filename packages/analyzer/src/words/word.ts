import { ANY, hasMarker, hasUnknown, showMarkers, startsUnknown } from './markers.ts';
import { type Taint, taintOf } from './taint.ts';

export * from './markers.ts';

/** One argument, after expansion. */
export interface Word {
  readonly text: string;
  /** As it was written, when that says more than `text`. */
  readonly source?: string;
  readonly taint?: Taint;
  /** Unknown and unquoted, so it may become several arguments. */
  readonly splits?: boolean;
  /** Printed by a command that may have printed nothing. */
  readonly maybeEmpty?: boolean;
  /** It is `$!`, the id of a job that this shell started. */
  readonly isJob?: boolean;
  /** The value of a variable that the command has not set. */
  readonly isInherited?: boolean;
}

export type WordLike = Word | string;

export function toWord(value: WordLike): Word {
  return typeof value === 'string' ? { text: value } : value;
}

export function textOf(value: WordLike): string {
  return typeof value === 'string' ? value : value.text;
}

/** Other text with the same origin, such as the value in `--name=value`. */
export function withText(word: Word, text: string): Word {
  return { text, source: word.source, taint: word.taint, splits: word.splits, maybeEmpty: word.maybeEmpty };
}

/** The word's value, when all of it is known. */
export function literal(word: Word | undefined): string | undefined {
  return word && !hasMarker(word.text) ? word.text : undefined;
}

export function mayBeOption(word: Word): boolean {
  return word.splits === true || startsUnknown(word.text);
}

/** The word as a person should read it. */
export function show(value: WordLike): string {
  if (typeof value === 'string') return showMarkers(value);
  return value.source !== undefined && hasUnknown(value.text) ? showMarkers(value.source) : showMarkers(value.text);
}

/** A set from a list written as one string. */
export function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

/** A word of which nothing is known but how it was written. */
export function unresolved(source: string): Word {
  return { text: ANY, source };
}

/** Several words as one, as when `watch` hands its arguments to a shell. */
export function joined(words: readonly Word[]): Word {
  return {
    text: words.map((word) => word.text).join(' '),
    source: words.map(show).join(' '),
    taint: taintOf(words),
  };
}
