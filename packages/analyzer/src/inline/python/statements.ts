import { setOf } from '../../words/word.ts';
import type { Parser } from '../syntax/parser.ts';
import { assignment, attribute, type InlineNode, NOTHING, sequence } from '../syntax/tree.ts';
import { conditional, forLoop, isMatch, match, tryBlock, whileLoop, withBlock } from './control-flow.ts';
import { definition, importMembers, importModules, typeParameters } from './definitions.ts';
import { asTarget, expression, expressions, identifier, optionalExpressions } from './expressions.ts';

const UPDATES = setOf('+= -= *= /= //= %= @= &= |= ^= <<= >>= **=');
/** After `print`, these show it to be the statement of Python 2. */
const PRINTED = setOf('name string number { True False None');

export const CONTINUE: InlineNode = { kind: 'plain', text: 'None' };

export function statements(parser: Parser, closer: 'dedent' | 'end'): InlineNode[] {
  const parts: InlineNode[] = [];
  while (!parser.accept(closer) && !parser.is('end')) {
    const { index } = parser;
    parts.push(statement(parser));
    // Nothing starts with this token, and the error has been noted.
    if (parser.index === index) parser.next();
  }
  return parts;
}

/** A colon and the statements that belong to it. */
export function block(parser: Parser): InlineNode {
  parser.expect(':');
  if (!parser.accept('newline')) return line(parser);
  return parser.is('indent') ? indented(parser) : parser.fail();
}

function indented(parser: Parser): InlineNode {
  parser.enter();
  parser.next();
  return parser.leave(sequence(statements(parser, 'dedent')));
}

function statement(parser: Parser): InlineNode {
  if (parser.is('async') && parser.peek().type !== 'def') parser.next();
  switch (parser.token.type) {
    case 'name':
      return isMatch(parser) ? match(parser) : line(parser);
    case 'if':
      return conditional(parser);
    case 'for':
      return forLoop(parser);
    case 'while':
      return whileLoop(parser);
    case 'with':
      return withBlock(parser);
    case 'try':
      return tryBlock(parser);
    case 'def':
    case 'class':
    case 'async':
    case '@':
      return definition(parser);
    case 'indent':
      parser.fail();
      return parser.branch(() => indented(parser));
    default:
      return line(parser);
  }
}

function line(parser: Parser): InlineNode {
  const parts = [simpleStatement(parser)];
  while (parser.accept(';') && !parser.is('newline')) parts.push(simpleStatement(parser));
  parser.expect('newline');
  return sequence(parts);
}

function simpleStatement(parser: Parser): InlineNode {
  if (parser.is('name')) return startingWithName(parser);
  if (parser.accept('import')) return importModules(parser);
  if (parser.accept('from')) return importMembers(parser);
  if (parser.accept('return')) return { kind: 'return', value: optionalExpressions(parser) };
  if (parser.accept('continue')) return CONTINUE;
  if (parser.accept('pass') || parser.accept('break')) return NOTHING;
  if (parser.accept('assert')) return { kind: 'template', parts: separated(parser) };
  if (parser.accept('del')) return sequence(separated(parser).map((each) => deletion(parser, each)));
  if (parser.accept('raise')) {
    const error = optionalExpressions(parser);
    return { kind: 'opaque', parts: parser.accept('from') ? [error, expression(parser)] : [error] };
  }
  return parser.is('global') || parser.is('nonlocal') ? borrow(parser) : assignmentOrExpression(parser);
}

function startingWithName(parser: Parser): InlineNode {
  const { text } = parser.token;
  if (text === 'print' && PRINTED.has(parser.peek().type)) {
    parser.next();
    return { kind: 'template', parts: separated(parser) };
  }
  if (text !== 'type' || parser.peek().type !== 'name') return assignmentOrExpression(parser);
  parser.next();
  parser.next();
  const bounds = typeParameters(parser);
  parser.expect('=');
  return { kind: 'opaque', parts: [...bounds, expression(parser)] };
}

function separated(parser: Parser): InlineNode[] {
  const parts = [expression(parser)];
  while (parser.accept(',') && !parser.is('newline') && !parser.is(';')) parts.push(expression(parser));
  return parts;
}

function assignmentOrExpression(parser: Parser): InlineNode {
  let value = expressions(parser);
  if (parser.is('newline')) return value;
  if (UPDATES.has(parser.token.type)) {
    const left = asTarget(parser, value);
    return assignment(left, { kind: 'operator', operator: parser.next().type, left, right: expressions(parser) });
  }
  const annotation = parser.accept(':') ? expression(parser) : undefined;
  const targets: InlineNode[] = [];
  while (parser.accept('=')) {
    targets.push(asTarget(parser, value));
    value = expressions(parser);
  }
  for (const target of targets) value = assignment(target, value);
  return annotation ? sequence([annotation, value]) : value;
}

/** Afterwards a name may mean a built-in again, and a list's entries have moved. */
function deletion(parser: Parser, node: InlineNode): InlineNode {
  if (node.kind !== 'member' || !node.isIndex) return parser.branch(() => assignment(asTarget(parser, node), NOTHING));
  return { kind: 'call', callee: attribute(node.object, 'pop'), items: [{ value: node.key }] };
}

function borrow(parser: Parser): InlineNode {
  const { scope } = parser;
  const lender = parser.next().type === 'global' ? scope.root : scope.parent;
  do {
    const name = identifier(parser);
    if (scope.parent) scope.borrowed.set(name, lender);
  } while (parser.accept(','));
  return NOTHING;
}
