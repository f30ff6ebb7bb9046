// What is not known of a word stands in its text as a marker, so joining and splitting words keeps what is known.
// Only this file knows what a marker is. Other code builds text from the names below, and asks these functions about it.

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

/**
 * Text from a request, a file or a decoded escape, made fit for a word. A character that looks like a marker becomes
 * unknown text, which any unset variable gives as well, so no input can pass for a narrower word than it is.
 */
export function outsideText(text: string): string {
  return hasMarker(text) ? text.replace(MARKERS, ANY) : text;
}

export function hasMarker(text: string): boolean {
  return MARKER.test(text);
}

export function hasWildcard(text: string): boolean {
  return WILDCARD.test(text);
}

export function showMarkers(text: string): string {
  return hasMarker(text) ? text.replace(MARKERS, (marker) => SHOWN[marker] ?? marker) : text;
}

/** A pattern that a program matches itself, such as `find -name '*.ts'`, as a word's text. */
export function globText(pattern: string): string {
  return pattern.replace(/\\(.)|\*\*+|\*|\?|\[[!^]?\]?[^\]/]{0,64}\]/g, (match, escaped?: string) => {
    if (escaped !== undefined) return escaped;
    if (match.startsWith('**')) return DEEP;
    return match === '*' ? STAR : ONE;
  });
}

export const hasUnknown = (text: string): boolean => text.includes(ANY);
export const startsUnknown = (text: string): boolean => text.startsWith(ANY);
export const endsUnknown = (text: string): boolean => text.endsWith(ANY);

export const hasToken = (text: string): boolean => text.includes(TOKEN);
export const startsWithToken = (text: string): boolean => text.startsWith(TOKEN);
/** Written out or computed. */
export const isNumber = (text: string): boolean => /^[\d\uFDD4]+$/.test(text);

/** As `a*` does. */
export const endsWithStar = (pattern: string): boolean => pattern.endsWith(STAR);
/** As `a*` and `a/**` do. */
export const endsWithAnyName = (pattern: string): boolean => endsWithStar(pattern) || pattern.endsWith(DEEP);
/** As `a/*` is. */
export const isEveryEntry = (pattern: string): boolean => pattern.endsWith(`/${STAR}`);
/** A star stands for a folder on the way. */
export const matchesFolders = (pattern: string): boolean => pattern.includes(`${STAR}/`);
/** Its matches lie at any depth. */
export const spansFolders = (pattern: string): boolean => pattern.includes(DEEP);
export const isOnlyTracked = (pattern: string): boolean => pattern.endsWith(TRACKED);

export const onlyTracked = (pattern: string): string => (pattern.endsWith(DEEP) ? pattern + TRACKED : pattern);
/** The folders that hold the matches of a pattern that spans folders. */
export const foldersSpanned = (pattern: string): string => pattern.slice(0, pattern.lastIndexOf(DEEP) + 1);
/** For programs whose `*` also matches a slash. */
export const acrossFolders = (pattern: string): string => pattern.replaceAll(STAR, DEEP);
/** For programs that look for a pattern such as `*.ts` at every depth. */
export const inEveryFolder = (pattern: string): string => pattern.replace(STAR, `${DEEP}/${STAR}`);
export const withinOneFolder = (pattern: string): string => pattern.replace(DEEP, STAR);
export const simplestPattern = (pattern: string): string => pattern.replaceAll(`${DEEP}/${STAR}`, DEEP);
export const withoutFinalStar = (pattern: string): string => pattern.replace(/[\\/]?\uFDD1$/, '');
/** A single match in place of them all. */
export const oneMatch = (pattern: string): string => pattern.replaceAll(STAR, TOKEN).replaceAll(DEEP, TOKEN);
/** The wildcards as they were typed, for a program that expands them itself. */
export const unexpanded = (pattern: string): string => pattern.replaceAll(STAR, '*').replaceAll(ONE, '?');
