import { setOf } from '../../words/word.ts';
import { unescaped } from '../syntax/escapes.ts';
import { type Token, TokenList } from '../syntax/tokens.ts';

const KEYWORDS = setOf(`False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`);

const BLANK = String.raw`(?:[ \t\f]+|\\\n|#[^\n]*)*`;
const OPENS_STRING = `[bfrtuBFRTU]{0,2}(?=['"])`;
const NAME = String.raw`[A-Za-z_\x80-\uffff][\w\x80-\uffff]*`;
const NUMBER = String.raw`(?:0[xX][\da-fA-F_]+|0[oObB][\d_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d[\d_]*)?)[jJlL]?`;
const OPERATOR = String.raw`(?:\*\*|//|<<|>>|[-+*/%@&|^<>=!:])=|\*\*|//|<<|>>|->|<>|\.\.\.|[\s\S]|$`;
const TOKEN = new RegExp(`${BLANK}(?:(${OPENS_STRING})|(${NAME})|(${NUMBER})|(${OPERATOR}))`, 'y');

const INDENTATION = /(?:[ \t\f]*(?:#[^\n]*)?\n)*([ \t\f]*)/y;
const QUOTE = /'''|"""|'|"/y;
const STRING = /('''|""")((?:[^\\]|\\[\s\S])*?)(\1|$)|(['"])((?:[^\\\n]|\\[\s\S])*?)(\4|(?=\n)|$)/y;
/** Up to the next character that may end a piece of an f-string's text. A backslash does not escape a brace. */
const FORMATTED_TEXT = /(?:[^\\{}'"\n]+|\\N\{[\w -]+\}|\\[^{}]?)*/y;
const RAW_FORMATTED_TEXT = /(?:[^\\{}'"\n]+|\\[^{}]?)*/y;

/** Besides words and operators, the tokens are `newline`, `indent` and `dedent`, and `invalid` where Python would stop. */
export function tokenize(source: string): Token[] {
  const list = new TokenList(source);
  const columns = [0];
  do indent(list, columns);
  while (readLine(list));
  return list.tokens;
}

function indent(list: TokenList, columns: number[]): void {
  const blank = list.take(INDENTATION)[1] ?? '';
  const column = /[\t\f]/.test(blank) ? columnAfter(blank) : blank.length;
  // Versions of Python differ on how far such a line is indented.
  if (list.source[list.position] === '\\') list.add('invalid');
  if (column > (columns.at(-1) ?? 0)) {
    columns.push(column);
    list.add('indent');
  }
  for (; column < (columns.at(-1) ?? 0); columns.pop()) list.add('dedent');
  if (column !== columns.at(-1)) list.add('invalid');
}

function columnAfter(blank: string): number {
  const counted = [...blank.slice(blank.lastIndexOf('\f') + 1)];
  return counted.reduce((column, each) => column + (each === '\t' ? 8 - (column % 8) : 1), 0);
}

/** Reads to the end of a logical line, or of the expression in an f-string's field. False at the end of the source. */
function readLine(list: TokenList, field?: Token): boolean {
  for (;;) {
    const match = list.take(TOKEN);
    const name = match[2];
    const operator = match[4];
    if (name !== undefined) list.add(KEYWORDS.has(name) ? name : 'name', name);
    else if (match[1] !== undefined) readString(list, match[1].toLowerCase());
    else if (operator === undefined) list.add('number', match[3]);
    else if (operator === '') return false;
    else if (operator === '\n') {
      if (list.open.length > 0) continue;
      list.add('newline', operator);
      return true;
    } else if (field && field === list.open.at(-1) && (operator === '}' || operator[0] === ':')) {
      list.position -= operator.length;
      return true;
    } else list.add(operator, operator);
  }
}

function readString(list: TokenList, prefix: string): void {
  const from = list.position - prefix.length;
  const isRaw = prefix.includes('r');
  if (prefix.includes('f') || prefix.includes('t')) {
    const quote = list.take(QUOTE)[0];
    if (readFormatted(list, quote, isRaw, from) === quote) list.position += quote.length;
    else list.add('invalid');
    return;
  }
  const match = list.take(STRING);
  const written = match[2] ?? match[5] ?? '';
  list.add('string', isRaw ? written : unescaped(written, '\\'), from);
  if (!match[3] && !match[6]) list.add('invalid');
}

/** Reads an f-string's pieces of text and its fields, or those of a field's format. Returns what it stopped at. */
function readFormatted(list: TokenList, quote: string, isRaw: boolean, from: number, isFormat = false): string {
  const { source } = list;
  for (let written = ''; ; ) {
    written += list.take(isRaw ? RAW_FORMATTED_TEXT : FORMATTED_TEXT)[0];
    const stop = source.startsWith(quote, list.position) ? quote : source.charAt(list.position);
    const isBrace = stop === '{' || stop === '}';
    const isDoubled = isBrace && !isFormat && source[list.position + 1] === stop;
    const ends = stop === quote || stop === '' || (stop === '\n' && quote.length === 1);
    if (isDoubled || !(isBrace || ends)) {
      written += stop;
      list.position += isDoubled ? 2 : 1;
      continue;
    }
    list.add('string', isRaw ? written : unescaped(written, '\\'), from);
    written = '';
    if (stop !== '{') return stop;
    readField(list, quote, isRaw);
  }
}

function readField(list: TokenList, quote: string, isRaw: boolean): void {
  list.add('field', '', list.position++);
  readLine(list, list.open.at(-1));
  if (list.source[list.position] === ':') {
    list.add(':', '', list.position++);
    readFormatted(list, quote, isRaw, list.position, true);
  }
  if (list.source[list.position] !== '}') list.add('invalid');
  else list.position++;
  list.add('}', '}');
}
