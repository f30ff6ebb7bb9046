import { lineAt } from '../syntax/parser.ts';
import { TreeBuilder } from '../syntax/scope.ts';
import { type ParsedCode, sequence } from '../syntax/tree.ts';
import { lower } from './nodes.ts';
import { LONGEST_WITH_ERRORS, type ParserNode, parseWith } from './syntax-tree.ts';

const MAY_END_TYPE_ARGUMENTS = /[^=]>\s*[(`/?]/;

export function parseJavaScript(text: string): ParsedCode {
  // Loaded on first use: building the parser's tables takes longer than judging most commands.
  const { parser } = require('@lezer/javascript') as typeof import('@lezer/javascript');
  const source = text.replace(/\r\n?|[\u2028\u2029]/g, '\n');
  const typed = () => parser.configure({ dialect: 'ts' });
  const plain = parseWith(source.length > LONGEST_WITH_ERRORS ? typed() : parser, source);
  const { root, errors } = plain.errors.length === 0 ? plain : parseWith(typed(), source);
  const builder = new TreeBuilder();
  const problem = lineAt(source, errors[0] ?? (/with|<!--|-->/.test(source) ? misreadAt(root) : undefined));
  // In JavaScript `a < b > (c)` compares, and in TypeScript it calls `a`. Either may be what runs.
  const other =
    root === plain.root && MAY_END_TYPE_ARGUMENTS.test(source) ? parseWith(typed(), source).root : undefined;
  const readings = other && hasTypeArguments(other) ? [other, root] : [root];
  return {
    body: sequence(readings.map((each) => ({ kind: 'return', value: lower(each, builder) }))),
    scope: builder.scope,
    problem,
  };
}

function hasTypeArguments({ name, children }: ParserNode): boolean {
  return name === 'TypeArgList' || children.some(hasTypeArguments);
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
