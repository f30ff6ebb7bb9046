import { ANY, TOKEN } from '../../words/word.ts';
import type { Parser } from '../syntax/parser.ts';
import {
  assignment,
  attribute,
  type InlineNode,
  type ListItem,
  NOTHING,
  sequence,
  textNode,
  UNFOLLOWED,
} from '../syntax/tree.ts';
import { lambda } from './definitions.ts';

/** From the loosest to the tightest. */
const OPERATORS = ['or', 'and', '< > <= >= == != <> in not is', '|', '^', '&', '<< >>', '+ -', '* / // % @', '**'];
const LEVELS = new Map(OPERATORS.flatMap((operators, level) => operators.split(' ').map((each) => [each, level + 1])));
const COMPARISON = 3;
const PRODUCT = 9;
const ENDS_EXPRESSIONS = new Set(['newline', 'end', ';', '=', ':', ')', ']', '}', '!', 'in']);
/** Formats that leave a text or a whole number as it is. */
const PLAIN_FORMAT = /^(!s)?(:\d*(\.\d+)?[df])?$/;

/** Python takes `ｅval` for `eval`. */
export function identifier(parser: Parser): string {
  const name = parser.identifier();
  return /^\w*$/.test(name) ? name : name.normalize('NFKC');
}

/** One expression, or several with commas between them. */
export function expressions(parser: Parser, read = expression): InlineNode {
  if (parser.is('yield')) return yielded(parser);
  const items: ListItem[] = [];
  do {
    const spreads = parser.accept('*') ? 'list' : undefined;
    const value = read(parser);
    if (items.length === 0 && !parser.is(',')) return value;
    items.push({ key: undefined, value, spreads });
  } while (parser.accept(',') && !ENDS_EXPRESSIONS.has(parser.token.type));
  return { kind: 'list', items };
}

export function optionalExpressions(parser: Parser): InlineNode {
  return ENDS_EXPRESSIONS.has(parser.token.type) ? NOTHING : expressions(parser);
}

export function expression(parser: Parser): InlineNode {
  const mark = parser.mark();
  const first = operation(parser, 0);
  if (first.kind === 'name' && parser.accept(':='))
    return assignment(parser.target(first.name, parser.scope.owner), expression(parser));
  if (!parser.accept('if')) return first;
  const taken = parser.branchSince(mark, first);
  const test = operation(parser, 0);
  parser.expect('else');
  return sequence([test, { kind: 'either', parts: [taken, parser.branch(() => expression(parser))] }]);
}

/** What stands between `for` and `in`. */
export function loopTarget(parser: Parser): InlineNode {
  const written = expressions(parser, operand);
  parser.expect('in');
  return asTarget(parser, written);
}

/** An expression that turns out to be assigned to. */
export function asTarget(parser: Parser, node: InlineNode): InlineNode {
  if (node.kind === 'name') return parser.target(node.name, parser.scope);
  if (node.kind !== 'list') return node;
  return { kind: 'list', items: node.items.map((item) => ({ ...item, value: asTarget(parser, item.value) })) };
}

/** Operands, and the operators between them that bind more tightly than those of this level. */
function operation(parser: Parser, outer: number): InlineNode {
  parser.enter();
  let left = operand(parser);
  for (;;) {
    const level = LEVELS.get(parser.token.type) ?? 0;
    if (level <= outer) return parser.leave(left);
    const operator = parser.next().type;
    if (operator === 'not') parser.expect('in');
    else if (operator === 'is') parser.accept('not');
    const mark = parser.mark();
    const right = operation(parser, level);
    if (level > COMPARISON) left = { kind: 'operator', operator, left, right };
    else left = { kind: level === COMPARISON ? 'test' : 'either', parts: [left, parser.branchSince(mark, right)] };
  }
}

function operand(parser: Parser): InlineNode {
  for (let node = atom(parser); ; ) {
    const { type } = parser.token;
    if (type === '(') node = { kind: 'call', callee: node, items: callArguments(parser) };
    else if (type === '[') node = subscript(parser, node);
    else if (parser.accept('.')) node = attribute(node, identifier(parser));
    else return node;
  }
}

function atom(parser: Parser): InlineNode {
  const { type, text } = parser.token;
  switch (type) {
    case 'name':
      return parser.name(identifier(parser));
    case 'string':
      return strings(parser);
    case 'number':
    case 'True':
    case 'False':
    case 'None':
      parser.next();
      return { kind: 'plain', text: type !== 'number' || /^\d+$/.test(text) ? text : TOKEN };
    case '(':
    case '[':
    case '{':
      return display(parser);
    case 'not':
      parser.next();
      return { kind: 'test', parts: [operation(parser, COMPARISON - 1)] };
    case '-':
    case '+':
    case '~':
      parser.next();
      return { kind: 'opaque', parts: [operation(parser, PRODUCT)] };
    case 'await':
      parser.next();
      return operand(parser);
    case 'lambda':
      return lambda(parser);
    default:
      return parser.accept('...') ? UNFOLLOWED : parser.fail();
  }
}

export function callArguments(parser: Parser): ListItem[] {
  if (parser.holds('for')) return [{ key: undefined, value: comprehension(parser, ')'), spreads: undefined }];
  parser.next();
  return parser.list(')', argument);
}

function argument(parser: Parser): ListItem {
  if (parser.peek().type !== '=') return item(parser);
  const key = textNode(identifier(parser));
  parser.next();
  return { key, value: expression(parser), spreads: undefined };
}

function item(parser: Parser): ListItem {
  const spreads = parser.accept('*') ? 'list' : parser.accept('**') ? 'map' : undefined;
  return { key: undefined, value: expression(parser), spreads };
}

/** Of a dictionary or a set. */
function entry(parser: Parser): ListItem {
  const first = item(parser);
  return parser.accept(':') ? { key: first.value, value: expression(parser), spreads: undefined } : first;
}

function display(parser: Parser): InlineNode {
  const { type } = parser.token;
  if (parser.holds('for')) return comprehension(parser, type === '(' ? ')' : type === '[' ? ']' : '}');
  parser.next();
  if (type === '[') return { kind: 'list', items: parser.list(']', item) };
  if (type === '{') {
    const items = parser.list('}', entry);
    return { kind: items.every(({ key, spreads }) => key || spreads === 'map') ? 'map' : 'list', items };
  }
  const inner: InlineNode = parser.is(')') ? { kind: 'list', items: [] } : expressions(parser);
  parser.expect(')');
  return inner;
}

function comprehension(parser: Parser, closer: string): InlineNode {
  parser.next();
  const outer = parser.scope;
  const node = parser.within('block', () => {
    const { scope } = parser;
    const mark = parser.mark();
    const result = entry(parser);
    const steps: InlineNode[] = [];
    while (parser.accept('async') || parser.is('for')) {
      parser.expect('for');
      const target = loopTarget(parser);
      // The first source is the one part that does not see the comprehension's own names.
      if (steps.length === 0) parser.scope = outer;
      steps.push(assignment(target, { kind: 'element', value: operation(parser, 0) }));
      parser.scope = scope;
      while (parser.accept('if')) steps.push(operation(parser, 0));
    }
    steps.push(result.key ? { kind: 'map', items: [result] } : { kind: 'several', value: result.value });
    return parser.branchSince(mark, sequence(steps), true);
  });
  parser.expect(closer);
  return node;
}

function subscript(parser: Parser, object: InlineNode): InlineNode {
  const isSlice = parser.holds(':');
  parser.next();
  if (!isSlice) {
    const key = expressions(parser);
    parser.expect(']');
    return { kind: 'member', object, key, isIndex: true };
  }
  const parts: InlineNode[] = [];
  do if (!parser.is(':') && !parser.is(',') && !parser.is(']')) parts.push(item(parser).value);
  while (parser.accept(':') || parser.accept(','));
  parser.expect(']');
  return { kind: 'operator', operator: ':', left: object, right: { kind: 'opaque', parts } };
}

/** Strings side by side, with the fields of those that are f-strings. */
function strings(parser: Parser): InlineNode {
  const first = textNode(parser.next().text);
  if (!parser.is('string') && !parser.is('field')) return first;
  return { kind: 'template', parts: [first, ...pieces(parser)] };
}

function pieces(parser: Parser): InlineNode[] {
  const parts: InlineNode[] = [];
  while (parser.is('string') || parser.is('field')) {
    const { type, text } = parser.next();
    if (type === 'field') parts.push(field(parser));
    else if (text !== '') parts.push(textNode(text));
  }
  return parts;
}

function field(parser: Parser): InlineNode {
  const value = expressions(parser);
  if (parser.accept('}')) return value;
  const { from } = parser.token;
  parser.accept('=');
  if (parser.accept('!')) parser.expect('name');
  const format = parser.accept(':') ? pieces(parser).filter(({ kind }) => kind !== 'text') : [];
  const isPlain = PLAIN_FORMAT.test(parser.source.slice(from, parser.token.from));
  parser.expect('}');
  return isPlain ? value : sequence([{ kind: 'template', parts: [value, ...format] }, textNode(ANY)]);
}

function yielded(parser: Parser): InlineNode {
  parser.next();
  const value: InlineNode = parser.accept('from')
    ? { kind: 'element', value: expression(parser) }
    : optionalExpressions(parser);
  return sequence([{ kind: 'return', value: { kind: 'several', value } }, UNFOLLOWED]);
}
