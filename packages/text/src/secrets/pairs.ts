import { NAME_PARTS } from './names.ts';

/** `NAME=value`, `"name": "value"` and their kin, in a shell's or a settings file's syntax. */
export interface Pair {
  readonly name: string;
  readonly nameStart: number;
  readonly value: string;
  readonly start: number;
  readonly isQuoted: boolean;
  /** Its name is quoted too, as in JSON. */
  readonly isField: boolean;
  /** Written as a shell sets an environment variable. */
  readonly isVariable: boolean;
}

const SEPARATOR = String.raw`(\\{0,3}["']\]?)?([ \t]{0,16}(?::=|=>|:(?!:|//)|=(?![=~]))[ \t]{0,16})`;
const SECRET_LIKE = new RegExp(String.raw`(?:${NAME_PARTS})[\w.-]{0,40}${SEPARATOR}`, 'gi');
const ANY_NAME = new RegExp(String.raw`\w${SEPARATOR}`, 'g');
const NAME_CHARACTER = /[\w.-]/;
const LONGEST_NAME = 128;

/** A bare value ends at anything that a shell would act on, so what a command does is never hidden with it. */
export const BARE = String.raw`(?:(?!/\.\.)[^\s'"\x60$;&|<>(){}[\]\\\x1b])`;
// After a quote that closes a string, as in `echo "KEY=" "x"`, comes a space or an operator.
const QUOTED = String.raw`(?:"((?:[^"\\\n]|\\.){0,4096})"|'([^'\n]{0,4096})')`;
const VALUE = new RegExp(
  String.raw`(?=["'][^\s;|&),"'])${QUOTED}|\\{1,3}"([^"\\\n]{0,4096})\\{1,3}"|["']?(${BARE}{1,4096})`,
  'y',
);

/** The pairs whose names may be secret, or with `anyName` all of them, even those whose value a shell would not read. */
export function pairsIn(text: string, anyName = false): Pair[] {
  const names = anyName ? ANY_NAME : SECRET_LIKE;
  const pairs: Pair[] = [];
  names.lastIndex = 0;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const [, closing = '', separator = ''] = match;
    VALUE.lastIndex = names.lastIndex;
    const [whole = '', double, single, escaped, bare] = VALUE.exec(text) ?? [];
    const value = double ?? single ?? escaped ?? bare ?? '';
    if (value === '' && !anyName) continue;
    const nameEnd = names.lastIndex - separator.length - closing.length;
    let nameStart = match.index;
    while (nameEnd - nameStart < LONGEST_NAME && NAME_CHARACTER.test(text[nameStart - 1] ?? '')) nameStart--;
    const name = text.slice(nameStart, nameEnd);
    const start = names.lastIndex + (/^\\*["']/.exec(whole)?.[0].length ?? 0);
    const isVariable =
      (separator === '=' && /^(-[a-zA-Z])?[A-Z_][A-Z\d_]*$/.test(name)) ||
      (separator.includes('=') && text.slice(Math.max(0, nameStart - 5), nameStart).toLowerCase() === '$env:');
    pairs.push({
      name,
      nameStart,
      value,
      start,
      isQuoted: value !== '' && bare === undefined,
      isField: closing !== '',
      isVariable,
    });
    // A value is not read again as names, which would take time by the square of its length.
    if (value.length > LONGEST_NAME) names.lastIndex = start + value.length;
  }
  return pairs;
}
