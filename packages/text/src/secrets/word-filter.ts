/** How many characters a rolling hash holds. */
export const HASHED = 6;

/** Holds five bits of each of the last six characters, which are the same in either letter case. */
export function rolled(hash: number, code: number): number {
  return ((hash << 5) | (code & 31)) & 0x3fffffff;
}

/**
 * Says in one pass whether a text may hold any of some words, of three characters or more. It compares the hashes of
 * their ends, so a yes can be wrong and a no cannot. A pattern would try every word at every character.
 */
export function wordFilter(words: readonly string[]): (text: string) => boolean {
  const ends = new Set(words.map((word) => Buffer.from(word).reduce(rolled, 0)));
  // For each two characters, a bit for each third one that ends a word.
  const thirds = new Int32Array(1 << 10);
  for (const end of ends) thirds[(end >> 5) & 1023] = (thirds[(end >> 5) & 1023] ?? 0) | (1 << (end & 31));

  function endsWord(hash: number): boolean {
    for (let length = 3; length <= HASHED; length++) if (ends.has(hash & ((1 << (5 * length)) - 1))) return true;
    return false;
  }

  return (text) => {
    for (let index = 0, hash = 0; index < text.length; index++) {
      hash = rolled(hash, text.charCodeAt(index));
      if (((thirds[(hash >> 5) & 1023] ?? 0) >> (hash & 31)) & 1 && endsWord(hash)) return true;
    }
    return false;
  };
}

/** The source of a pattern that matches any of these words. */
export function anyWord(words: readonly string[]): string {
  return `(?:${words.map(escaped).join('|')})`;
}

export function escaped(text: string): string {
  return text.replace(/[^\w ]/g, '\\$&');
}
