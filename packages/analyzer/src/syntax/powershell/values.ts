import { SILENCE, type Stream } from '../../words/stream.ts';
import { taintOf } from '../../words/taint.ts';
import { ANY, type Word } from '../../words/word.ts';
import type { Block } from './tree.ts';

const MOST_ITEMS = 256;
const LONGEST_TEXT = 1 << 20;

/** One object, known by its text. A file's is its path. `data` has no method or property that reaches outside it. */
export interface PowerShellObject extends Word {
  readonly kind?: 'data' | 'number' | 'file';
  /** It is held in a collection, which other code can change in place. */
  readonly isListed?: boolean;
  readonly block?: Block;
  /** It is the content of this file. */
  readonly file?: string;
}

export type PowerShellValue = readonly PowerShellObject[];

/** Something worked out from these, of which only the origin is known. */
export function derived(
  from: PowerShellValue,
  kind: PowerShellObject['kind'] = isData(from) ? 'data' : undefined,
): PowerShellValue {
  return [{ text: ANY, taint: taintOf(from), kind, source: from.length === 1 ? from[0]?.source : undefined }];
}

export function isData(value: PowerShellValue): boolean {
  return value.every(({ kind }) => kind === 'data' || kind === 'number');
}

/** The same items, when any of them may be missing. */
export function someOf(value: PowerShellValue): PowerShellValue {
  return value.map((item) => ({ ...item, maybeEmpty: true }));
}

export function collected(values: readonly PowerShellValue[]): PowerShellValue {
  const items = values.flat();
  return items.length > MOST_ITEMS ? derived(items) : items;
}

/** What a command yields, given what it yields in each folder that the shell may be in. */
export function oneOf(outputs: readonly PowerShellValue[]): PowerShellValue {
  const [first = [], ...others] = outputs;
  const isSame = (other: PowerShellValue): boolean =>
    JSON.stringify(toStream(other)) === JSON.stringify(toStream(first));
  return others.every(isSame) ? first : someOf(collected(outputs));
}

/** Values as one string, as in "$a/$b". */
export function joined(values: readonly PowerShellValue[]): PowerShellObject {
  const items = values.flat();
  const text = values.map((value) => value.map((item) => item.text).join(' ')).join('');
  // "$found\*" is `\*` when nothing was found.
  const isUnsure = items.length > 1 && items.some(({ maybeEmpty }) => maybeEmpty);
  return {
    text: text.length > LONGEST_TEXT ? ANY : isUnsure ? ANY + text : text,
    taint: taintOf(items),
    kind: 'data',
    maybeEmpty: items.length === 1 && items[0]?.maybeEmpty,
  };
}

export function toStream(value: PowerShellValue): Stream {
  const [first] = value;
  if (!first) return SILENCE;
  if (value.length === 1 && first.text === ANY) return { text: ANY, taint: first.taint, file: first.file };
  const partial = value.some(({ maybeEmpty }) => maybeEmpty);
  return { text: value.map(({ text }) => `${text}\n`).join(''), taint: taintOf(value), partial };
}

export function fromStream({ text, taint, partial, file }: Stream, kind: PowerShellObject['kind']): PowerShellValue {
  const lines = text.split(/\r?\n/).filter((line) => line !== '');
  return collected([lines.map((line) => ({ text: line, taint, kind, file, maybeEmpty: partial }))]);
}
