import { ANY, decodes, hasMarker, many, prints, program, read, TOKEN, type Word } from '../../spec/index.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', '\\': '\\', '"': '"', "'": "'", '0': '\n' };

/** NUL ends a line, as it does for the programs that are fed it. Other escapes make text that is not followed. */
function unescaped(text: string): string {
  return text.replace(/\\(0(?!\d)|.)/gs, (_, letter: string) =>
    letter === '0' && /\\0\d/.test(text) ? ANY : (ESCAPES[letter] ?? ANY),
  );
}

/** Enough numeric escapes to spell a command that a reader cannot see. */
function hidesText(text: string): boolean {
  return /(\\(x[\da-f]{2}|[0-7]{3,4})){2}/i.test(text);
}

export const echo = program('echo', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }, call) => {
    const found = words.findIndex((word) => !/^-[neE]+$/.test(word.text));
    const start = found < 0 ? words.length : found;
    const letters = words
      .slice(0, start)
      .map((word) => word.text)
      .join('');
    const line = words
      .slice(start)
      .map((word) => word.text)
      .join(' ');
    const ending = letters.includes('n') ? '' : '\n';
    // sh and zsh read escapes even without -e.
    const readsEscapes = line.includes('\\') && (letters.includes('e') || call.context.shell !== 'bash');
    return [prints((readsEscapes ? unescaped(line) : line) + ending), readsEscapes && hidesText(line) && decodes()];
  },
  examples: { 'echo rm -rf /': [], 'cat "$(echo a)"': [read('a')] },
});

export const printf = program('printf', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }) => {
    const [format, ...values] = words[0]?.text === '--' ? words.slice(1) : words;
    return format && [prints(formatted(format.text, values)), words.some((word) => hidesText(word.text)) && decodes()];
  },
  examples: { "printf '%s\\n' a b | xargs cat": [read('a'), read('b')] },
});

function formatted(format: string, values: readonly Word[]): string {
  if (hasMarker(format) || format.length * values.length > 1 << 16) return ANY;
  let [output, next] = ['', 0];
  do {
    const before = next;
    output += unescaped(format).replace(/%(%|[-+ #\d.*]*[a-zA-Z]?)/g, (_, conversion: string) => {
      if (conversion === '%') return '%';
      const value = values[next++]?.text ?? '';
      return conversion === 's' ? value : /^\d*[dixo]$/.test(conversion) ? TOKEN : ANY;
    });
    if (next === before) break;
  } while (next < values.length);
  return output;
}
