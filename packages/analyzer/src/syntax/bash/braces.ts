import { TOKEN } from '../../words/word.ts';
import type { WordNode, WordPart } from './parse.ts';

const MOST_WORDS = 4096;
const LONGEST_RESULT = 1 << 20;
const LONGEST_SEQUENCE = 64;
const SEQUENCE = /^(?:(-?\d+)\.\.(-?\d+)|([A-Za-z])\.\.([A-Za-z]))(?:\.\.(-?\d+))?$/;
const MASK = /\0(\d+)\0/g;

/**
 * The words that braces make, as text to parse again: bash expands them before anything else, so `$a{b,c}` is
 * `$ab $ac`. `undefined` when there is nothing to expand, and empty when there is too much.
 */
export function expandBraces(node: WordNode): string | undefined {
  const masked: string[] = [];
  const mask = (text: string): string => `\0${masked.push(text) - 1}\0`;
  const template = (parts: readonly WordPart[]): string =>
    parts
      .map((part) => {
        if (part.type === 'BraceExpansion' && part.parts) return `{${template(part.parts)}}`;
        const isBare = part.type === 'Literal' || part.type === 'Glob' || part.type === 'BraceExpansion';
        return isBare ? part.text.replace(/\\./gs, mask) : mask(part.text);
      })
      .join('');
  const first = node.parts ? template(node.parts) : node.text.replace(/\\./gs, mask);
  if (!firstGroup(first)) return undefined;

  const words: string[] = [];
  const waiting = [first];
  let size = 0;
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    size += next.length + node.text.length;
    if (words.length + waiting.length > MOST_WORDS || size > LONGEST_RESULT) return '';
    const group = firstGroup(next);
    if (!group) words.push(next.replace(MASK, (_, index) => masked[Number(index)] ?? ''));
    else
      for (const choice of group.choices.toReversed())
        waiting.push(next.slice(0, group.start) + choice + next.slice(group.end));
  }
  return words.map((word) => word.replace(/^#/, '\\#')).join(' ') || ' ';
}

/** The leftmost pair of braces that holds a comma or a sequence. */
function firstGroup(text: string): { start: number; end: number; choices: string[] } | undefined {
  const open: number[][] = [];
  let found: ReturnType<typeof firstGroup>;
  for (let index = 0; index < text.length && (!found || open.length > 0); index++) {
    if (text[index] === '{') open.push([index]);
    else if (text[index] === ',') open.at(-1)?.push(index);
    const cuts = text[index] === '}' ? open.pop() : undefined;
    const start = cuts?.[0];
    if (!cuts || start === undefined || (found && found.start < start)) continue;
    const pieces = cuts.map((cut, position) => text.slice(cut + 1, cuts[position + 1] ?? index));
    const choices = pieces.length > 1 ? pieces : sequence(pieces[0] ?? '');
    if (choices) found = { start, end: index + 1, choices };
  }
  return found;
}

function sequence(text: string): string[] | undefined {
  const [matched, from = '', to = '', firstLetter, lastLetter = '', step] =
    (text.length < 64 && SEQUENCE.exec(text)) || [];
  if (!matched) return undefined;
  const [start, end] = firstLetter ? [firstLetter.charCodeAt(0), lastLetter.charCodeAt(0)] : [Number(from), Number(to)];
  const stride = (Math.abs(Number(step)) || 1) * (end < start ? -1 : 1);
  const length = Math.floor((end - start) / stride) + 1;
  if (length > LONGEST_SEQUENCE) return [TOKEN];
  const width = /^-?0\d/.test(from) || /^-?0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length }, (_, index) => start + index * stride).map((value) =>
    firstLetter ? String.fromCharCode(value) : String(value).padStart(width, '0'),
  );
}
