import { Parser } from '../syntax/parser.ts';
import { type ParsedCode, sequence } from '../syntax/tree.ts';
import { statements } from './statements.ts';
import { tokenize } from './tokenize.ts';

/** Under another encoding, such as UTF-7, Python reads other code than the parser does. */
const OTHER_ENCODING = /^([^\n]*\n)?[ \t\f]*#[^\n]*coding[:=](?![ \t]*(utf-?8|ascii|latin-?1))/i;

export function parsePython(text: string): ParsedCode {
  const source = `${text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')}\n`;
  const parser = new Parser(source, tokenize(source));
  if (source.includes('coding') && OTHER_ENCODING.test(source)) parser.fail(0);
  return parser.finish(sequence(statements(parser, 'end')));
}
