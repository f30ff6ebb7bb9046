import type { Span } from './span.ts';

/** A shorter value would match ordinary words, and hiding those would give it away. */
const SHORTEST = 6;

/** Finds known secrets, also as they look in a URL or in JSON. A value of several lines is found line by line. */
export function valueFinder(secrets: readonly string[]): (text: string) => Span[] {
  const lines = secrets.flatMap((secret) => secret.split(/[\r\n]+/)).filter((line) => line.length >= SHORTEST);
  const values = [...new Set(lines.flatMap((line) => [line, inUrl(line), JSON.stringify(line).slice(1, -1)]))];

  return (text) => {
    const spans: Span[] = [];
    for (const value of values) {
      for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length)) {
        spans.push({ clue: start, start, end: start + value.length });
      }
    }
    return spans;
  };
}

/** Half of a surrogate pair cannot be encoded, so it is first replaced, as it is on its way to any program. */
function inUrl(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString());
}
