import { matchesOf, type SecretSpan } from './span.ts';

const HEADER = /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
// An escaped line end is its own piece, so that its letter does not count as base64.
const PIECE = /(?<marker>-----(?:BEGIN|END) [A-Z0-9 ]{1,48}-----)|\\[nr]|(?<run>[A-Za-z0-9+/=]+)/g;
const LINE_ENDS = /^(?:\r|\n|\\r|\\n)*$/;
const PROGRAM = /\/s?bin\/|^[a-z/]+$/;
const FULL_LINE = 40;
/** How much other text may stand between two lines of a key: armour headers, or the prefixes of `grep` and `diff`. */
const LONGEST_GAP = 256;

/** Only the base64 of a key is hidden, so a command placed between a header and a footer stays in view. */
export function findPrivateKeys(text: string): SecretSpan[] {
  const keys = readKeys(text);
  return keys.length === 0 ? [] : keys.flatMap((key) => key.spans);
}

/** Where a key begins that more text may still continue. */
export function unfinishedKeyStart(text: string): number | undefined {
  return readKeys(text).find((key) => key.unfinished)?.start;
}

interface Key {
  start: number;
  spans: SecretSpan[];
  unfinished: boolean;
}

function readKeys(text: string): Key[] {
  if (!text.includes('PRIVATE KEY')) return [];
  return matchesOf(text, HEADER).map((header) => readKey(text, header.index, header.index + header[0].length));
}

function readKey(text: string, start: number, bodyStart: number): Key {
  const parts: SecretSpan[] = [{ clue: start, start, end: bodyStart, certain: true }];
  const key = (unfinished: boolean, footer: SecretSpan[] = []): Key => ({
    start,
    spans: parts.length > 1 ? joinLines(text, [...parts, ...footer]) : [],
    unfinished,
  });
  let shortRuns: SecretSpan[] = [];
  let reached = bodyStart;

  PIECE.lastIndex = bodyStart;
  for (let piece = PIECE.exec(text); piece && piece.index - reached <= LONGEST_GAP; piece = PIECE.exec(text)) {
    const span = { clue: start, start: piece.index, end: PIECE.lastIndex, certain: true };
    const { marker, run } = piece.groups ?? {};
    if (marker?.includes('BEGIN')) return key(false);
    if (marker) return key(false, [...shortRuns, span]);
    if (!run || PROGRAM.test(run)) continue;
    if (run.length >= FULL_LINE) {
      parts.push(span);
      reached = span.end;
      shortRuns = [];
    } else if (run.length % 4 === 0) {
      shortRuns.push(span);
    }
  }
  return key(text.length - reached <= 2 * LONGEST_GAP);
}

function joinLines(text: string, parts: readonly SecretSpan[]): SecretSpan[] {
  const joined: SecretSpan[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last && LINE_ENDS.test(text.slice(last.end, part.start))) last.end = part.end;
    else joined.push(part);
  }
  return joined;
}
