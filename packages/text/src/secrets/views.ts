import type { SecretSpan } from './span.ts';

/** A text with its disguises taken off, and the way back to the text as it was given. */
export interface DecodedText {
  readonly text: string;
  inSource(span: SecretSpan): SecretSpan;
}

/** Takes a match and its groups. */
type Replace = (match: readonly (string | undefined)[]) => string;
/** Where an offset came from. A start lies after what was removed at that place, and an end before it. */
type SourceOffset = (offset: number, isEnd: boolean) => number;

/** A terminal's colour code: the real character, or as JSON, `printf` and `cat -v` spell it. */
const COLOUR = String.raw`(?:\x1b|\^\[|\\{1,4}(?:e|033|x1b|u001b))(?:\[[\d;:?]{0,32}[a-z]|\(B)`;
const ESCAPES = new RegExp(
  String.raw`${COLOUR}|[\\\x60]\r?\n|\\{1,4}(?:([nrt])|u([\da-f]{4})|x([\da-f]{2}))|%([\da-f]{2})|&(amp|lt|gt|quot|#39);`,
  'gi',
);
const QUOTING = new RegExp(String.raw`${COLOUR}|['"\\]|\x60(?=[$"])`, 'gi');
const COLOURS = new RegExp(COLOUR, 'gi');
const NAMED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', amp: '&', lt: '<', gt: '>', quot: '"' };

export function viewOf(text: string): DecodedText {
  return { text, inSource: (span) => span };
}

/** Without colour codes and line continuations, and with the escapes of JSON, URLs and HTML read. */
export function decoded(view: DecodedText): DecodedText {
  return rewritten(view, ESCAPES, ([, letter, unit, byte, percent, entity]) => {
    const code = unit ?? byte ?? percent;
    if (code !== undefined) return String.fromCharCode(Number.parseInt(code, 16));
    const name = letter ?? entity;
    return name === undefined ? '' : (NAMED[name.toLowerCase()] ?? "'");
  });
}

/** Without quotes and backslashes, so that a value reads the same however it was quoted. */
export function unquoted(view: DecodedText): DecodedText {
  return rewritten(view, QUOTING);
}

/** With a break wherever a colour begins, since a program may colour a token that it joins to other text. */
export function splitAtColours(view: DecodedText): DecodedText {
  return rewritten(view, COLOURS, ([code = '']) => (/\[(?:0*|39)m$|[^m]$/.test(code) ? '' : ' '));
}

/** Without `replace`, the matches are removed. */
function rewritten(view: DecodedText, pattern: RegExp, replace?: Replace): DecodedText {
  if (view.text.search(pattern) < 0) return view;
  const text = replace ? view.text.replace(pattern, (...match) => replace(match)) : view.text.replace(pattern, '');
  // Few texts hold a secret, so the way back is worked out only when one is found.
  let origin: SourceOffset | undefined;
  return {
    text,
    inSource({ clue, start, end, certain }) {
      origin ??= originsIn(view.text, text, pattern, replace);
      return view.inSource({ clue: origin(clue, false), start: origin(start, false), end: origin(end, true), certain });
    },
  };
}

function originsIn(source: string, text: string, pattern: RegExp, replace?: Replace): SourceOffset {
  // Each stretch of the new text that is a copy of the old one starts at `starts[n]`, and came from `origins[n]`.
  const [starts, origins] = [[0], [0]];
  let [length, copied] = [0, 0];
  for (const match of source.matchAll(pattern)) {
    length += match.index - copied + (replace?.(match).length ?? 0);
    copied = match.index + match[0].length;
    starts.push(length);
    origins.push(copied);
  }
  return (offset, isEnd) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset - Number(isEnd)) low = middle;
      else high = middle - 1;
    }
    const plain = (origins[low] ?? 0) + offset - (starts[low] ?? 0);
    const endsInEscape = isEnd && starts[low + 1] === offset && source[plain - 1] !== text[offset - 1];
    return endsInEscape ? (origins[low + 1] ?? plain) : plain;
  };
}
