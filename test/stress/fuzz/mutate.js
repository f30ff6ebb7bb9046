const SYNTAX = [
  ...`'"\`\\/(){}[]<>|&;$#*?!=-+.,:@%^~ \t\n\ra0`,
  ...'$( ${ $(( <( << -- /* */ ../ **/ \ud800 \u202e é __proto__ constructor'.split(' '),
];
const PAIRS = ['()', '[]', '{}', ['$(', ')'], ['${a:-', '}'], ['{a,', '}'], ['( ', ' )'], ['{"a":', '}']];

/** Ways to spoil a sound text. `pumped` makes one that is `size` long and meant to be slow. */
export function mutator(random, seeds) {
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const pieceOf = (text, longest) => text.slice(below(text.length)).slice(0, 1 + below(longest));

  function cut(text, longest) {
    const start = below(text.length + 1);
    const end = start + 1 + below(longest);
    return [text.slice(0, start), text.slice(start, end), text.slice(end)];
  }

  function spoiled(text = pick(seeds), rounds = 1 + below(4)) {
    if (rounds === 0) return text;
    const [before, piece, after] = cut(text, 8);
    const put = pick(['', piece + piece, pick(SYNTAX), pick(SYNTAX) + piece, pieceOf(pick(seeds), 30) + piece]);
    return spoiled(before + put + (random() < 0.05 ? '' : after), rounds - 1);
  }

  function pumped(size) {
    const [before, piece, after] = cut(pick(seeds), pick([1, 3, 16]));
    const run = (unit, length = size) => unit.repeat(Math.floor(length / (unit.length || 1)));
    const [open, close] = pick(PAIRS);
    const depth = pick([25, 60, size >> 3]);
    const middles = [
      () => run(piece),
      () => run(piece) + pick(SYNTAX),
      () => run(pick(SYNTAX)) + piece,
      () => run(pick(SYNTAX) + pick(SYNTAX)) + piece,
      () => run(piece, 100) + pick(SYNTAX),
      () => open.repeat(depth) + piece + close.repeat(depth),
    ];
    return before + pick(middles)() + after;
  }

  return { spoiled, pumped };
}
