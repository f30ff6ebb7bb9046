import { TreeBuilder } from '../syntax/scope.ts';
import { LONGEST_WITH_ERRORS, lineAt, type ParserNode, parseWith } from '../syntax/syntax.ts';
import type { ParsedCode } from '../syntax/tree.ts';
import { lower } from './nodes.ts';

export function parseJavaScript(text: string): ParsedCode {
  // Loaded on first use: building the parser's tables takes longer than judging most commands.
  const { parser } = require('@lezer/javascript') as typeof import('@lezer/javascript');
  const source = text.replace(/\r\n?|[\u2028\u2029]/g, '\n');
  // Plain JavaScript comes first, as TypeScript reads `a < b > (c)` in another way.
  const typed = () => parser.configure({ dialect: 'ts' });
  const plain = parseWith(source.length > LONGEST_WITH_ERRORS ? typed() : parser, source);
  const { root, errors } = plain.errors.length === 0 ? plain : parseWith(typed(), source);
  const builder = new TreeBuilder();
  const problem = lineAt(source, errors[0] ?? misreadAt(root));
  return { body: { kind: 'return', value: lower(root, builder) }, scope: builder.scope, problem };
}

/** To Node, `<!--` and `-->` can start a comment, and `with` changes what names mean. */
function misreadAt({ name, children, from }: ParserNode): number | undefined {
  if (name === 'WithStatement') return from;
  const [left, operator, right] = children;
  if (name === 'BinaryExpression' && operator?.text === '<' && right?.text.startsWith('!--')) return operator.from;
  if (name === 'BinaryExpression' && operator?.text === '>' && /\n\s*--$/.test(left?.text.slice(-80) ?? ''))
    return from;
  for (const node of children) {
    const position = misreadAt(node);
    if (position !== undefined) return position;
  }
  return undefined;
}
