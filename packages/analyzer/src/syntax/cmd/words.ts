import type { Word } from '../../words/word.ts';

/** As most programs split their command line: `\"` is a quote that neither opens nor closes. */
export function programWords(line: string): Word[] {
  const words: { text: string; source: string }[] = [];
  let [isQuoted, isOpen] = [false, false];
  for (const [piece] of line.matchAll(/\\+"?|"|\s+|[^\s\\"]+/g)) {
    if (!isQuoted && piece.trim() === '') {
      isOpen = false;
      continue;
    }
    const word = (isOpen && words.at(-1)) || { text: '', source: '' };
    if (!isOpen) words.push(word);
    isOpen = true;
    word.source += piece;
    const backslashes = piece.length - 1;
    if (!piece.endsWith('"')) word.text += piece;
    else word.text += '\\'.repeat(backslashes >> 1) + (backslashes % 2 ? '"' : '');
    if (piece.endsWith('"') && backslashes % 2 === 0) isQuoted = !isQuoted;
  }
  return words;
}

/** As cmd's own commands do: a backslash escapes nothing, `,;=` separate, and `/s/q` is two switches. */
export function builtinWords(line: string): Word[] {
  return (line.match(/(?:"[^"]*"?|[^\s",;=])+/g) ?? []).flatMap((source) => {
    if (/^(\/-?[a-z](:?-?[a-z]{1,3})?)+$/i.test(source))
      return source.split(/(?=\/)/).map((text) => ({ text, source: text }));
    return { text: source.replaceAll('"', ''), source };
  });
}
