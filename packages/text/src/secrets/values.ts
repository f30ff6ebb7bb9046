import { isCommon, isPlain, looksRandom } from './ordinary.ts';
import type { Secret } from './settings.ts';
import type { SecretSpan } from './span.ts';
import { unquoted, viewOf } from './views.ts';
import { escaped, HASHED, rolled } from './word-filter.ts';

/** A shorter value would match ordinary words, and hiding those would give it away. */
const SHORTEST = HASHED;
/** A piece of a secret is hidden from this length on, as when a program cut or wrapped it. */
const SHORTEST_PIECE = 12;
/** These bound the work for each character of a text, whatever the values are. */
const MOST_WITH_ONE_SEED = 8;
const MOST_LABELLED = 64;
const LONG_MATCH = 32;
const FILTER_SIZE = 1 << 12;

/** Takes a text without its quoting. */
export type Finder = (text: string) => SecretSpan[];

interface Seed {
  readonly value: string;
  readonly offset: number;
}

/**
 * Finds known secrets in one pass, however many there are. Each is indexed by stretches of six characters, and a
 * stretch that turns up in the text is followed both ways. A value of several lines is found line by line.
 */
export function valueFinder(secrets: readonly string[], certain: boolean): Finder {
  const seeds = new Map<number, Seed[]>();
  const filter = new Uint8Array(FILTER_SIZE);
  for (const value of new Set(secrets.flatMap(spellingsOf))) {
    if (value.length < SHORTEST || (!certain && isCommon(value))) continue;
    for (let from = 0; from < value.length; from += SHORTEST) {
      const offset = Math.min(from, value.length - SHORTEST);
      let hash = 0;
      for (let index = offset; index < offset + SHORTEST; index++) hash = rolled(hash, value.charCodeAt(index));
      const alike = seeds.get(hash) ?? [];
      if (alike.length < MOST_WITH_ONE_SEED && alike.at(-1)?.value !== value) alike.push({ value, offset });
      seeds.set(hash, alike);
      filter[slotOf(hash)] = 1;
    }
  }

  return (text) => {
    const spans: SecretSpan[] = [];
    let [hash, covered] = [0, 0];
    for (let last = 0; seeds.size > 0 && last < text.length; last++) {
      hash = rolled(hash, text.charCodeAt(last));
      if (filter[slotOf(hash)] === 0 || last < covered) continue;
      for (const { value, offset } of seeds.get(hash) ?? []) {
        const shift = last + 1 - SHORTEST - offset;
        const floor = Math.max(0, covered - LONG_MATCH - shift);
        let [from, to] = [offset, offset];
        while (from > floor && isSame(value, from - 1, text, shift)) from--;
        while (to < value.length && isSame(value, to, text, shift)) to++;
        const isHidden = to - from >= SHORTEST && givesAway(value, from, to, text, shift);
        if (isHidden) spans.push({ clue: from + shift, start: from + shift, end: to + shift, certain });
        if (isHidden || to - from >= LONG_MATCH) covered = Math.max(covered, to + shift);
      }
    }
    return spans;
  };
}

/** The whole value, the start of it before an ellipsis, or a long piece that is not just a word or two. */
function givesAway(value: string, from: number, to: number, text: string, shift: number): boolean {
  if (from === 0 && (to === value.length || text[to + shift] === '…'))
    return to >= SHORTEST_PIECE || text.startsWith(value.slice(0, to), shift);
  if (to - from < SHORTEST_PIECE) return false;
  const piece = value.slice(from, to);
  return (
    looksRandom(piece) || (/^[A-Za-z\d]+$/.test(piece) && !/[^A-Za-z\d]/.test(value)) || to - from > 0.75 * value.length
  );
}

/** Letter case is ignored, because a host's name or an SQL word is shown in lower case. */
function isSame(value: string, index: number, text: string, shift: number): boolean {
  const [wanted, found] = [value.charCodeAt(index), text.charCodeAt(index + shift)];
  return wanted === found || ((wanted ^ found) === 32 && (wanted | 32) >= 97 && (wanted | 32) <= 122);
}

function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> 20;
}

function spellingsOf(secret: string): string[] {
  return secret.split(/[\r\n]+/).flatMap((line) => {
    // A URL spells each byte, and a form turns spaces into plus signs.
    const spellings = [line.trim(), Buffer.from(line.trim()).toString('latin1')];
    return spellings.flatMap((spelling) => [bare(spelling), bare(spelling).replaceAll(' ', '+')]);
  });
}

function bare(text: string): string {
  return unquoted(viewOf(text)).text;
}

/** Finds values where they follow their labels. A long, random word needs none. */
export function labelledFinder(secrets: readonly Secret[]): Finder | undefined {
  const shapes = secrets.flatMap(({ value, label = '' }) => {
    const [line = ''] = bare(value).split(/[\r\n]/, 1);
    const name = bare(label).replace(/[\s=:]{1,8}$/, '');
    const isFoundAnyway = line.length >= SHORTEST && /^\w[\w.+=-]*$/.test(line) && !isPlain(line);
    if (name === '' || line === '' || line.length > 1024 || isFoundAnyway) return [];
    return `${escaped(name)}\\]?[\\s=:]{0,32}(?:\\$(?!${escaped(line)}))?(${escaped(line)})`;
  });
  if (shapes.length === 0) return undefined;
  const pattern = new RegExp(`(?:${[...new Set(shapes)].slice(0, MOST_LABELLED).join('|')})(?![A-Za-z\\d])`, 'g');
  return (text) =>
    Array.from(text.matchAll(pattern), (match) => {
      const end = match.index + match[0].length;
      return { clue: match.index, start: end - (match.slice(1).find(Boolean)?.length ?? 0), end, certain: true };
    });
}
