import { Cursor } from '../../languages/cursor.ts';
import { ANY, DEEP, ONE, STAR, setOf, TOKEN } from '../../spec/index.ts';

export interface AwkToken {
  /** A `value` is a number or a regular expression. A string's text is its value. */
  readonly kind: 'name' | 'string' | 'value' | 'symbol';
  readonly text: string;
}

const BLANKS_AND_COMMENT = /([ \t\r]|\\\r?\n){1,256}|#[^\n]*/y;
const NAME = /[A-Za-z_]\w*/y;
const NUMBER = new RegExp(String.raw`0x[\da-f]+|[\d.${ANY}${STAR}${ONE}${DEEP}${TOKEN}]+(e[+-]?\d+)?`, 'iy');
const SYMBOL = /\|[|&]|&&|>>|\+\+|--|[<>=!]=|[-+*/%^<>=!~?:;,$@|(){}[\]\n]/y;
const CONTINUES_LINE = setOf(', && || ? :');
const BEFORE_A_VALUE = setOf('print printf return case do else in exit');
const BEFORE_A_CONDITION = setOf('if while for');
/** Awks disagree on whether a slash after these divides. */
const UNCLEAR_BEFORE_SLASH = setOf('++ -- length getline');

/** Undefined when the text is not awk, or is not the same to every awk. */
export function awkTokens(text: string): AwkToken[] | undefined {
  const cursor = new Cursor(text);
  const tokens: AwkToken[] = [];
  const opensCondition: boolean[] = [];
  let followsCondition = false;
  while (!cursor.isAtEnd) {
    if (cursor.take(BLANKS_AND_COMMENT)) continue;
    const last = tokens.at(-1);
    const lastText = last?.kind === 'string' ? '' : (last?.text ?? '');
    let token = nextToken(cursor);
    if (token?.kind === 'symbol') {
      if (token.text === '\n' && CONTINUES_LINE.has(lastText)) continue;
      if (token.text === '(') opensCondition.push(BEFORE_A_CONDITION.has(lastText));
      if (token.text === '/' && (followsCondition || UNCLEAR_BEFORE_SLASH.has(lastText))) return undefined;
      if (token.text === '/' && !endsValue(last)) token = regex(cursor);
    }
    if (!token) return undefined;
    followsCondition = token.kind === 'symbol' && token.text === ')' && opensCondition.pop() === true;
    tokens.push(token);
  }
  return tokens;
}

function nextToken(cursor: Cursor): AwkToken | undefined {
  if (cursor.take(/"/y)) {
    const text = cursor.until('"');
    return text === undefined ? undefined : { kind: 'string', text: text.replace(/\\(.)/gs, unescaped) };
  }
  const name = cursor.take(NAME);
  if (name) return { kind: 'name', text: name };
  if (cursor.take(NUMBER)) return { kind: 'value', text: '' };
  const symbol = cursor.take(SYMBOL);
  return symbol === undefined ? undefined : { kind: 'symbol', text: symbol };
}

function unescaped(_: string, character: string): string {
  if (character === 'n') return '\n';
  if (character === 't') return '\t';
  return /["\\/]/.test(character) ? character : ANY;
}

/** A backslash inside brackets escapes in awk, unlike in sed. */
function regex(cursor: Cursor): AwkToken | undefined {
  while (cursor.take(/\\.|\[\^?\]?(\[:\w{1,8}:\]|\\.|[^\]\\\n]){0,256}\]|[^/\\[\n]+/y));
  return cursor.take(/\//y) ? { kind: 'value', text: '' } : undefined;
}

function endsValue(token: AwkToken | undefined): boolean {
  if (token?.kind === 'symbol') return token.text === ')' || token.text === ']';
  return token !== undefined && !(token.kind === 'name' && BEFORE_A_VALUE.has(token.text));
}
