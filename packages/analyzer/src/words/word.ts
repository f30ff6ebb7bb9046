import { type Taint, taintOf } from './taint.ts';

// What is not known of a word stands in its text as a marker, so joining and splitting words keeps what is known.
// The markers are Unicode noncharacters, which no real text holds.

/** Any text at all: it may be empty, an option, or a path to anywhere. */
export const ANY = '\uFDD0';
/** Any part of the name of an existing file, as a glob's `*` matches. */
export const STAR = '\uFDD1';
/** One character of such a name. */
export const ONE = '\uFDD2';
/** Any run of names below a folder, hidden ones included, as `find` prints. */
export const DEEP = '\uFDD3';
/** One computed value of letters and digits, such as a number, a hash or the random part of a temp name. */
export const TOKEN = '\uFDD4';
/** Stands for no text. It ends a pattern whose matches are all in git, so that no ignored secret is among them. */
export const TRACKED = '\uFDD5';

const MARKER = /[\uFDD0-\uFDD5]/;
const MARKERS = /[\uFDD0-\uFDD5]/g;
const WILDCARD = /[\uFDD1-\uFDD3]/;
const SHOWN: Readonly<Record<string, string>> = {
  [ANY]: '…',
  [STAR]: '*',
  [ONE]: '?',
  [DEEP]: '**',
  [TOKEN]: '*',
  [TRACKED]: '',
};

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

export function hasMarker(text: string): boolean {
  return MARKER.test(text);
}

export function hasWildcard(text: string): boolean {
  return WILDCARD.test(text);
}

/** The word's value, when all of it is known. */
export function literal(word: Word | undefined): string | undefined {
  return word && !hasMarker(word.text) ? word.text : undefined;
}

export function mayBeOption(word: Word): boolean {
  return word.splits === true || word.text.startsWith(ANY);
}

export function showMarkers(text: string): string {
  return hasMarker(text) ? text.replace(MARKERS, (marker) => SHOWN[marker] ?? marker) : text;
}

/** The word as a person should read it. */
export function show(value: WordLike): string {
  if (typeof value === 'string') return showMarkers(value);
  return value.source !== undefined && value.text.includes(ANY) ? showMarkers(value.source) : showMarkers(value.text);
}

/** A pattern that a program matches itself, such as `find -name '*.ts'`, as a word's text. */
export function globText(pattern: string): string {
  return pattern.replace(/\\(.)|\*\*+|\*|\?|\[[!^]?\]?[^\]/]{0,64}\]/g, (match, escaped?: string) => {
    if (escaped !== undefined) return escaped;
    if (match.startsWith('**')) return DEEP;
    return match === '*' ? STAR : ONE;
  });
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
