import type { TreeBuilder } from '../syntax/scope.ts';
import { child, isPhrase, MISSING, type ParserNode, split, splitAt } from '../syntax/syntax.ts';
import { attribute, type InlineNode, NOTHING, sequence, textNode, UNFOLLOWED } from '../syntax/tree.ts';
import { definition, imports } from './definitions.ts';
import { expression, expressions, identifier, targets } from './expressions.ts';

const TESTS_ENDING = /^(not )?(\w+)\.endswith\((\(?(?:["']\.\w+["'],? ?)+\)?)\)(?:$| (and|or) )/;
const LEAVES = /^:\s*continue\s*$/;

export function statement(node: ParserNode, builder: TreeBuilder): InlineNode {
  const { name, children } = node;
  switch (name) {
    case 'Script':
    case 'StatementGroup':
      return sequence(children.filter(isPhrase).map((each) => statement(each, builder)));
    case 'Body':
    case 'MatchClause':
      return builder.branch(() => clauses(children, builder));
    case 'IfStatement':
      return conditional(children, builder);
    case 'TryStatement':
    case 'WithStatement':
    case 'MatchBody':
    case 'Guard':
      return clauses(children, builder);
    case 'MatchStatement':
      return { kind: 'opaque', parts: children.filter(isPhrase).map((each) => statement(each, builder)) };
    case 'WhileStatement':
      return builder.branch(() => clauses(children, builder), true);
    case 'ForStatement':
      return loop(children, builder);
    case 'ExpressionStatement':
    case 'AssertStatement':
    case 'PrintStatement':
      return { kind: name === 'ExpressionStatement' ? 'test' : 'template', parts: phrases(children, builder) };
    case 'AssignStatement':
      return assignment(children, builder);
    case 'UpdateStatement':
      return update(children, builder);
    case 'DeleteStatement':
      return sequence(children.filter(isPhrase).map((each) => deletion(each, builder)));
    case 'ReturnStatement':
      return { kind: 'return', value: expressions(children.slice(1), builder) };
    case 'ImportStatement':
      return imports(children, builder);
    case 'ScopeStatement':
      for (const each of children.filter(isPhrase)) {
        const { scope } = builder;
        if (scope.parent) scope.borrowed.set(identifier(each), child(node, 'global') ? scope.root : scope.parent);
      }
      return NOTHING;
    case 'DecoratedStatement':
      return definition(children.at(-1) ?? MISSING, children.slice(0, -1), builder);
    case 'FunctionDefinition':
    case 'ClassDefinition':
      return definition(node, [], builder);
    default:
      return name.endsWith('Pattern') ? captures(node, builder) : expression(node, builder);
  }
}

function phrases(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode[] {
  return nodes.filter(isPhrase).map((each) => statement(each, builder));
}

/** Heads and bodies in turn, where `as` names what stands before it. */
export function clauses(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const catches = nodes[0]?.name === 'try';
  const parts: InlineNode[] = [];
  for (const [index, node] of nodes.entries()) {
    if (!isPhrase(node)) continue;
    if (nodes[index - 1]?.name !== 'as') parts.push(statement(node, builder));
    else
      parts.push({ kind: 'assign', target: targets([node], builder), value: (!catches && parts.pop()) || UNFOLLOWED });
  }
  return sequence(parts);
}

/** After a test such as `name.endswith('.py')`, only those files are meant. */
function conditional(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const [, test = MISSING, body = MISSING, ...others] = nodes;
  const [, negated, name, endings = '', joiner] = TESTS_ENDING.exec(test.text) ?? [];
  const isCertain = negated
    ? joiner !== 'and' && others.length === 0 && LEAVES.test(body.text)
    : !/\b(or|if)\b/.test(test.text);
  if (!name || !isCertain || /\bif\b|:=/.test(test.text)) return clauses(nodes, builder);
  const narrowed = (): InlineNode => {
    const target = builder.target(name);
    const right: InlineNode = { kind: 'either', parts: (endings.match(/\.\w+/g) ?? []).map(textNode) };
    return { kind: 'assign', target, value: { kind: 'operator', operator: 'endswith', left: target, right } };
  };
  if (negated) return sequence([clauses(nodes, builder), narrowed()]);
  const taken = builder.branch(() => sequence([narrowed(), statement(body, builder)]));
  return sequence([expression(test, builder), taken, clauses(others, builder)]);
}

function loop(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const start = nodes.findIndex(({ name }) => name === 'Body');
  const [, names = [], source = []] = split(nodes.slice(0, start), ({ name }) => name === 'for' || name === 'in');
  const value: InlineNode = { kind: 'element', value: expressions(source, builder) };
  const round = (): InlineNode =>
    sequence([{ kind: 'assign', target: targets(names, builder), value }, clauses(nodes.slice(start), builder)]);
  return builder.branch(round, true);
}

function assignment(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const annotations = nodes
    .filter(({ name }) => name === 'TypeDef')
    .flatMap(({ children }) => phrases(children, builder));
  const sides = splitAt(
    nodes.filter(({ name }) => name !== 'TypeDef'),
    'AssignOp',
  );
  const last = expressions(sides.pop() ?? [], builder);
  const assigned = sides.reduce<InlineNode>(
    (value, side) => ({ kind: 'assign', target: targets(side, builder), value }),
    last,
  );
  return sequence([...annotations, assigned]);
}

function update(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const [names = [], value = []] = splitAt(nodes, 'UpdateOp');
  const operator = nodes.find(({ name }) => name === 'UpdateOp')?.text ?? '';
  const target = targets(names, builder);
  return {
    kind: 'assign',
    target,
    value: { kind: 'operator', operator, left: target, right: expressions(value, builder) },
  };
}

/** Afterwards a name may mean a built-in again, and a list's entries have moved. */
function deletion(node: ParserNode, builder: TreeBuilder): InlineNode {
  const target = targets([node], builder);
  if (target.kind !== 'member' || !target.isIndex)
    return builder.branch(() => ({ kind: 'assign', target: targets([node], builder), value: NOTHING }));
  return { kind: 'call', callee: attribute(target.object, 'pop'), items: [{ value: target.key }] };
}

function captures(pattern: ParserNode, builder: TreeBuilder): InlineNode {
  const names = pattern.children.filter((node, index) => {
    const isCapture = pattern.name === 'CapturePattern' || pattern.children[index - 1]?.name === 'as';
    return node.name === 'VariableName' && isCapture;
  });
  return sequence([
    ...names.map((name): InlineNode => ({ kind: 'assign', target: targets([name], builder), value: UNFOLLOWED })),
    ...pattern.children.filter(({ name }) => name.includes('Pattern')).map((each) => captures(each, builder)),
  ]);
}
