import { ANY, outsideText } from '../../words/word.ts';

const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{1,3}|[\s\S])/g;
const SIMPLE: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', '\n': '' };

/** A string's value. Before a character with no meaning, Python keeps the backslash and JavaScript drops it. */
export function unescaped(text: string, strayBackslash: '\\' | ''): string {
  if (!text.includes('\\')) return text;
  return text.replace(ESCAPE, (_, sequence: string) => {
    const simple = SIMPLE[sequence];
    if (simple !== undefined) return simple;
    if (/^[0-7]/.test(sequence)) return character(Number.parseInt(sequence, 8));
    if (sequence.length > 1) return character(Number.parseInt(sequence.slice(1), 16));
    if (/[uUN]/.test(sequence)) return ANY;
    return /['"\\]/.test(sequence) ? sequence : strayBackslash + sequence;
  });
}

function character(code: number): string {
  return outsideText(String.fromCharCode(code));
}
