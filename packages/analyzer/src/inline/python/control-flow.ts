import type { Parser } from '../syntax/parser.ts';
import { assignment, type InlineNode, sequence, textNode, UNFOLLOWED } from '../syntax/tree.ts';
import { asTarget, expression, expressions, identifier, loopTarget } from './expressions.ts';
import { block, CONTINUE } from './statements.ts';

const TESTS_ENDING = /^(not )?(\w+)\.endswith\((\(?(?:["']\.\w+["'],? ?)+\)?)\)(?:$| (and|or) )/;

/** A block that may be skipped or left early. */
function body(parser: Parser): InlineNode {
  return parser.branch(() => block(parser));
}

function withElse(parser: Parser, parts: InlineNode[]): InlineNode {
  if (parser.accept('else')) parts.push(body(parser));
  return sequence(parts);
}

/** After a test such as `name.endswith('.py')`, only those files are meant. */
export function conditional(parser: Parser): InlineNode {
  parser.next();
  const { from } = parser.token;
  const parts = [expression(parser)];
  const ending = endingTested(parser, parser.source.slice(from, parser.token.from).trimEnd());
  const mark = parser.mark();
  parts.push(
    parser.branchSince(mark, ending?.holds === 'inside' ? sequence([ending.narrow(), block(parser)]) : block(parser)),
  );
  if (ending?.holds === 'after' && parts[1] === CONTINUE && !parser.is('elif') && !parser.is('else'))
    parts.push(ending.narrow());
  while (parser.accept('elif')) parts.push(expression(parser), body(parser));
  return withElse(parser, parts);
}

function endingTested(parser: Parser, test: string): { holds: 'inside' | 'after'; narrow(): InlineNode } | undefined {
  const found = TESTS_ENDING.exec(test);
  if (!found) return undefined;
  const [, negated, name = '', endings = '', joiner] = found;
  if (/\bif\b|:=/.test(test) || (negated ? joiner === 'and' : /\bor\b/.test(test))) return undefined;
  const right: InlineNode = { kind: 'either', parts: (endings.match(/\.\w+/g) ?? []).map(textNode) };
  return {
    holds: negated ? 'after' : 'inside',
    narrow() {
      const left = parser.target(name);
      return assignment(left, { kind: 'operator', operator: 'endswith', left, right });
    },
  };
}

export function forLoop(parser: Parser): InlineNode {
  parser.next();
  const mark = parser.mark();
  const start = assignment(loopTarget(parser), { kind: 'element', value: expressions(parser) });
  return parser.branchSince(mark, withElse(parser, [start, body(parser)]), true);
}

export function whileLoop(parser: Parser): InlineNode {
  parser.next();
  return parser.branch(() => withElse(parser, [expression(parser), body(parser)]), true);
}

export function withBlock(parser: Parser): InlineNode {
  parser.next();
  const isBracketed = parser.is('(') && parser.at(parser.token.closer + 1).type === ':' && parser.holds('as');
  const parts = isBracketed && parser.next() ? parser.list(')', withItem) : [withItem(parser)];
  while (parser.accept(',')) parts.push(withItem(parser));
  return sequence([...parts, body(parser)]);
}

function withItem(parser: Parser): InlineNode {
  const value = expression(parser);
  return parser.accept('as') ? assignment(asTarget(parser, expression(parser)), value) : value;
}

export function tryBlock(parser: Parser): InlineNode {
  parser.next();
  const parts = [body(parser)];
  if (!parser.is('except') && !parser.is('finally')) parser.fail();
  while (parser.accept('except')) {
    if (!parser.is(':')) parts.push(expressions(parser));
    if (parser.accept('as')) parts.push(capture(parser));
    parts.push(body(parser));
  }
  const caught = withElse(parser, parts);
  return parser.accept('finally') ? sequence([caught, body(parser)]) : caught;
}

function capture(parser: Parser): InlineNode {
  return assignment(parser.target(identifier(parser), parser.scope), UNFOLLOWED);
}

/** `match` is a keyword only at the start of a line that ends with a colon. */
export function isMatch(parser: Parser): boolean {
  if (!parser.isWord('match')) return false;
  if (parser.index > 0 && !/^(newline|indent|dedent)$/.test(parser.at(parser.index - 1).type)) return false;
  let end = parser.index;
  while (!/^(newline|end)$/.test(parser.at(end).type)) end++;
  return parser.at(end - 1).type === ':';
}

export function match(parser: Parser): InlineNode {
  parser.enter();
  parser.next();
  const subject = expressions(parser);
  for (const type of [':', 'newline', 'indent']) parser.expect(type);
  const cases: InlineNode[] = [];
  while (parser.isWord('case')) cases.push(parser.branch(() => sequence(matchCase(parser))));
  parser.expect('dedent');
  return parser.leave({ kind: 'opaque', parts: [subject, sequence(cases)] });
}

/** A pattern runs no code, so only the names that it binds matter. */
function matchCase(parser: Parser): InlineNode[] {
  const parts: InlineNode[] = [];
  let previous = parser.next();
  for (let closer = 0; parser.index < closer || !/^(:|if|newline|end)$/.test(parser.token.type); ) {
    const { token } = parser;
    closer = Math.max(closer, token.closer);
    const isBound = token.type === 'name' && token.text !== '_' && previous.type !== '.';
    if (isBound && !/^[.(=]$/.test(parser.peek().type)) parts.push(capture(parser));
    else parser.next();
    previous = token;
  }
  if (parser.accept('if')) parts.push(expression(parser));
  return [...parts, body(parser)];
}
