import { TOKEN } from '../../words/word.ts';
import type { TreeBuilder } from '../syntax/scope.ts';
import { child, inside, isPhrase, MISSING, type ParserNode, split, splitAt } from '../syntax/syntax.ts';
import { attribute, type InlineNode, type ListItem, NOTHING, sequence, textNode, UNFOLLOWED } from '../syntax/tree.ts';
import { stringNode } from './strings.ts';

const SPREADS: Readonly<Record<string, ListItem['spreads']>> = { '*': 'list', '**': 'map' };
const COMPARES = /^(CompareOp|in|not|is)$/;

/** Python takes `ｅval` for `eval`. */
export const identifier = ({ text }: ParserNode): string => (/^\w*$/.test(text) ? text : text.normalize('NFKC'));

/** One expression, or several with commas between them. */
export function expressions(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  if (nodes.length <= 1) return nodes[0] ? expression(nodes[0], builder) : NOTHING;
  if (nodes.some(({ name }) => name === 'for')) return comprehension(nodes, builder);
  const items = itemsOf(nodes, builder);
  return nodes.some(({ name }) => name === ',') ? { kind: 'list', items } : (items[0]?.value ?? NOTHING);
}

export function expression(node: ParserNode, builder: TreeBuilder): InlineNode {
  const { name, children } = node;
  const [first = MISSING, second = MISSING] = children;
  const last = children.at(-1) ?? MISSING;
  const read = (each: ParserNode): InlineNode => expression(each, builder);
  const parts = (): InlineNode[] => children.filter(isPhrase).map(read);
  const maybe = (each: ParserNode): InlineNode => builder.branch(() => read(each));
  switch (name) {
    case 'VariableName':
      return builder.name(identifier(node));
    case 'Number':
    case 'Boolean':
    case 'None':
      return { kind: 'plain', text: /^(\d+|True|False|None)$/.test(node.text) ? node.text : TOKEN };
    case 'String':
    case 'FormatString':
      return stringNode(node, (nodes) => expressions(nodes, builder));
    case 'ContinuedString':
      return { kind: 'template', parts: parts() };
    case 'MemberExpression':
      if (last.name === 'PropertyName') return attribute(read(first), identifier(last));
      if (child(last, 'Slice')) return { kind: 'operator', operator: ':', left: read(first), right: read(last) };
      return { kind: 'member', object: read(first), key: expressions(inside(last), builder), isIndex: true };
    case 'CallExpression':
      return { kind: 'call', callee: read(first), items: itemsOf(inside(last), builder) };
    case 'ParenthesizedExpression':
      return expressions(inside(node), builder);
    case 'ArrayExpression':
    case 'TupleExpression':
    case 'SetExpression':
      return { kind: 'list', items: itemsOf(inside(node), builder) };
    case 'DictionaryExpression':
      return { kind: 'map', items: itemsOf(inside(node), builder) };
    case 'BinaryExpression':
      if (COMPARES.test(second.name)) return { kind: 'test', parts: [read(first), maybe(last)] };
      if (/^(and|or)$/.test(second.name)) return { kind: 'either', parts: [read(first), maybe(last)] };
      return { kind: 'operator', operator: second.text, left: read(first), right: read(last) };
    case 'UnaryExpression':
      return { kind: first.name === 'not' ? 'test' : 'opaque', parts: parts() };
    case 'ConditionalExpression':
      return sequence([read(children[2] ?? MISSING), { kind: 'either', parts: [maybe(first), maybe(last)] }]);
    case 'AwaitExpression':
      return read(last);
    case 'NamedExpression':
      return walrus(first, last, builder);
    case 'LambdaExpression':
      return functionNode(node, builder, () => ({ kind: 'return', value: read(last) }));
    case 'YieldExpression':
    case 'YieldStatement':
      return sequence([{ kind: 'return', value: { kind: 'several', value: yielded(children, builder) } }, UNFOLLOWED]);
    default:
      return name.includes('Comprehension') ? comprehension(inside(node), builder) : { kind: 'opaque', parts: parts() };
  }
}

/** What is assigned to. */
export function targets(nodes: readonly ParserNode[], builder: TreeBuilder, inBrackets = false): InlineNode {
  const [first = MISSING] = nodes;
  if (nodes.length > 1 || inBrackets) {
    const item = (group: ParserNode[]): ListItem => ({
      value: targets(group.slice(-1), builder),
      spreads: SPREADS[group[0]?.text ?? ''],
    });
    return { kind: 'list', items: groupsOf(nodes).map(item) };
  }
  if (first.name === 'VariableName') return builder.target(identifier(first), builder.scope);
  if (!/^(Tuple|Array|Parenthesized)Expression$/.test(first.name)) return expression(first, builder);
  return targets(inside(first), builder, first.name !== 'ParenthesizedExpression');
}

export function itemsOf(nodes: readonly ParserNode[], builder: TreeBuilder): ListItem[] {
  if (nodes.some(({ name }) => name === 'for')) return [{ value: comprehension(nodes, builder) }];
  return groupsOf(nodes).map((group): ListItem => {
    const [first = MISSING, second] = group;
    const last = group.at(-1) ?? MISSING;
    if (second?.text === ':=') return { value: walrus(first, last, builder) };
    if (second?.text === '=') return { key: textNode(identifier(first)), value: expression(last, builder) };
    if (second?.text === ':') return { key: expression(first, builder), value: expression(last, builder) };
    if (second && isPhrase(first)) return { value: expression({ ...MISSING, children: group }, builder) };
    return { value: expression(last, builder), spreads: second && SPREADS[first.text] };
  });
}

export function functionNode(
  node: ParserNode,
  builder: TreeBuilder,
  body: () => InlineNode,
  isMethod = false,
): InlineNode {
  const declared = groupsOf(inside(child(node, 'ParamList') ?? MISSING)).filter((group) => group.some(isPhrase));
  // Defaults and annotations belong to the scope outside.
  const defaults = declared
    .map((group) => splitAt(group, 'AssignOp')[1])
    .map((nodes) => nodes && expressions(nodes, builder));
  const annotations = [...declared.flat(), ...node.children].filter(({ name }) => name === 'TypeDef');
  const before = annotations.map((each) => expressions(each.children.filter(isPhrase), builder));
  const made = builder.function(() => {
    const parameters = declared.map((group, index): ListItem => {
      const name = identifier(group.find(isPhrase) ?? MISSING);
      const [target, fallback] = [builder.target(name, builder.scope), defaults[index]];
      const value: InlineNode = fallback ? { kind: 'either', parts: [target, fallback] } : target;
      return { key: textNode(name), value, spreads: SPREADS[group[0]?.text ?? ''] };
    });
    const self = isMethod && !parameters[0]?.spreads ? parameters.shift()?.value : undefined;
    return { self, parameters, body: body() };
  });
  return sequence([...before, ...defaults.filter((each) => each !== undefined), made]);
}

function groupsOf(nodes: readonly ParserNode[]): ParserNode[][] {
  return splitAt(nodes, ',').filter((group) => group.length > 0);
}

function walrus(name: ParserNode, value: ParserNode, builder: TreeBuilder): InlineNode {
  return {
    kind: 'assign',
    value: expression(value, builder),
    target: builder.target(identifier(name), builder.scope.owner),
  };
}

function yielded(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  if (nodes[1]?.name !== 'from') return expressions(nodes.slice(1), builder);
  return { kind: 'element', value: expressions(nodes.slice(2), builder) };
}

function comprehension(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const [result = [], ...clauses] = splitAt(
    nodes.filter(({ name }) => name !== 'async'),
    'for',
  );
  const loops = clauses.map((clause) => split(clause, ({ name }) => name === 'in' || name === 'if'));
  const outermost = expressions(loops[0]?.[1] ?? [], builder);
  const build = (): InlineNode => {
    const steps = loops.flatMap(([names = [], source = [], ...conditions], index): InlineNode[] => {
      const value: InlineNode = { kind: 'element', value: index === 0 ? outermost : expressions(source, builder) };
      const tests = conditions.map((condition) => expressions(condition, builder));
      return [{ kind: 'assign', target: targets(names, builder), value }, ...tests];
    });
    const items = itemsOf(result, builder);
    const value = items[0]?.value ?? NOTHING;
    return sequence([...steps, items[0]?.key ? { kind: 'map', items } : { kind: 'several', value }]);
  };
  return builder.within('block', () => builder.branch(build, true));
}
