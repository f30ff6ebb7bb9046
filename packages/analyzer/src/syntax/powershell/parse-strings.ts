import { outsideText } from '../../words/word.ts';
import { parseStatements } from './parse-statements.ts';
import { DOUBLE_QUOTE, type PowerShellScanner, SINGLE_QUOTE, Unreadable, WORD_END } from './scanner.ts';
import type { PowerShellNode } from './tree.ts';

const VARIABLE = /\$(?:\{(?:[^}`]|`.)*\}|[$^?]|(?:[\p{L}\p{Nd}_?]|:(?!:))+)/suy;
const HERE_STRING = /@['"\u2018-\u201E][^\S\r\n]*(?:\r\n?|\n)/y;
const SINGLE_HERE_END = /(?:\r\n?|\n)['\u2018-\u201B]@/g;
const DOUBLE_HERE_END = /(?:\r\n?|\n)["\u201C-\u201E]@/g;
const ORDINARY = /[\w\\/.:-]+|./sy;
/** Without `e, which is a plain letter in Windows PowerShell and so can hide in a name. */
const ESCAPES: Readonly<Record<string, string>> = {
  0: '\0',
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** A quoted string or a here-string, if one starts here. */
export function parseString(scanner: PowerShellScanner): PowerShellNode | undefined {
  const opening = scanner.take(HERE_STRING);
  if (opening) return hereString(scanner, /^@['\u2018-\u201B]/.test(opening));
  const quote = [SINGLE_QUOTE, DOUBLE_QUOTE].find((each) => scanner.take(each));
  if (!quote) return undefined;
  const parts: PowerShellNode[] = [];
  for (;;) {
    if (scanner.isAtEnd) throw new Unreadable('unterminated string', true);
    // Two quotes in a row stand for one.
    if (scanner.take(quote) && !scanner.sees(quote)) return { type: 'template', parts };
    parts.push(quote === DOUBLE_QUOTE ? piece(scanner) : ordinary(scanner));
  }
}

/** An unquoted word, which may have quotes and variables inside it. */
export function parseBareWord(scanner: PowerShellScanner): PowerShellNode {
  const parts: PowerShellNode[] = [];
  if (scanner.sees(']')) throw scanner.surprise();
  while (!scanner.sees(WORD_END)) parts.push((!scanner.sees('@') && parseString(scanner)) || piece(scanner));
  if (parts.length === 0) throw scanner.surprise();
  return { type: 'template', parts };
}

export function parseVariable(scanner: PowerShellScanner): PowerShellNode | undefined {
  const written = scanner.take(VARIABLE);
  if (written === undefined && scanner.sees('${')) throw new Unreadable('missing }', true);
  return written === undefined ? undefined : { type: 'variable', name: written.replace(/^\$\{?|\}$|`/g, '') };
}

function hereString(scanner: PowerShellScanner, isVerbatim: boolean): PowerShellNode {
  const closing = isVerbatim ? SINGLE_HERE_END : DOUBLE_HERE_END;
  closing.lastIndex = scanner.position - 1;
  const end = closing.exec(scanner.text);
  if (!end) throw new Unreadable('unterminated here-string', true);
  const text = scanner.text.slice(scanner.position, end.index);
  const parts: PowerShellNode[] = isVerbatim ? [{ type: 'text', text }] : [];
  while (!isVerbatim && scanner.position < end.index) parts.push(piece(scanner));
  if (scanner.position > end.index + 1) throw new Unreadable('a here-string inside a here-string');
  scanner.position = end.index + end[0].length;
  return { type: 'template', parts };
}

/** The next bit of text in which `$` and the backtick have their meaning. */
function piece(scanner: PowerShellScanner): PowerShellNode {
  if (scanner.take('$(')) return parseStatements(scanner, ')');
  const escaped = scanner.take(/`(?:u\{[\da-fA-F]{1,5}\}|.)/sy)?.slice(1);
  if (escaped === undefined) return parseVariable(scanner) ?? ordinary(scanner);
  const text =
    escaped.length > 1 ? outsideText(String.fromCodePoint(Number.parseInt(escaped.slice(2), 16))) : ESCAPES[escaped];
  return { type: 'text', text: text ?? escaped };
}

function ordinary(scanner: PowerShellScanner): PowerShellNode {
  return { type: 'text', text: scanner.take(ORDINARY) ?? '' };
}
