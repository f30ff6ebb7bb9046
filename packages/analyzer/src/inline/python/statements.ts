import type { TreeBuilder } from '../syntax/scope.ts';
import { child, inside, isPhrase, MISSING, type Syntax, split, splitAt } from '../syntax/syntax.ts';
import { attribute, NOTHING, type Node, sequence, textNode, UNFOLLOWED } from '../syntax/tree.ts';
import { expression, expressions, functionNode, identifier, itemsOf, targets } from './expressions.ts';

const KEEPS_ITS_FUNCTION = /^@(staticmethod|classmethod|(functools\.)?(lru_)?cache(\(.*\))?)\s*$/;

export function statement(node: Syntax, builder: TreeBuilder): Node {
  const { name, children } = node;
  switch (name) {
    case 'Script':
    case 'StatementGroup':
      return sequence(children.filter(isPhrase).map((each) => statement(each, builder)));
    case 'Body':
    case 'MatchClause':
      return builder.branch(() => clauses(children, builder));
    case 'IfStatement':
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
      return { kind: name === 'PrintStatement' ? 'template' : 'test', parts: phrases(children, builder) };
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

function phrases(nodes: readonly Syntax[], builder: TreeBuilder): Node[] {
  return nodes.filter(isPhrase).map((each) => statement(each, builder));
}

/** Heads and bodies in turn, where `as` names what stands before it. */
function clauses(nodes: readonly Syntax[], builder: TreeBuilder): Node {
  const catches = nodes[0]?.name === 'try';
  const parts: Node[] = [];
  for (const [index, node] of nodes.entries()) {
    if (!isPhrase(node)) continue;
    if (nodes[index - 1]?.name !== 'as') parts.push(statement(node, builder));
    else
      parts.push({ kind: 'assign', target: targets([node], builder), value: (!catches && parts.pop()) || UNFOLLOWED });
  }
  return sequence(parts);
}

function loop(nodes: readonly Syntax[], builder: TreeBuilder): Node {
  const start = nodes.findIndex(({ name }) => name === 'Body');
  const [, names = [], source = []] = split(nodes.slice(0, start), ({ name }) => name === 'for' || name === 'in');
  const value: Node = { kind: 'element', value: expressions(source, builder) };
  const round = (): Node =>
    sequence([{ kind: 'assign', target: targets(names, builder), value }, clauses(nodes.slice(start), builder)]);
  return builder.branch(round, true);
}

function assignment(nodes: readonly Syntax[], builder: TreeBuilder): Node {
  const annotations = nodes
    .filter(({ name }) => name === 'TypeDef')
    .flatMap(({ children }) => phrases(children, builder));
  const sides = splitAt(
    nodes.filter(({ name }) => name !== 'TypeDef'),
    'AssignOp',
  );
  const last = expressions(sides.pop() ?? [], builder);
  const assigned = sides.reduce<Node>(
    (value, side) => ({ kind: 'assign', target: targets(side, builder), value }),
    last,
  );
  return sequence([...annotations, assigned]);
}

function update(nodes: readonly Syntax[], builder: TreeBuilder): Node {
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
function deletion(node: Syntax, builder: TreeBuilder): Node {
  const target = targets([node], builder);
  if (target.kind !== 'member' || !target.isIndex)
    return builder.branch(() => ({ kind: 'assign', target: targets([node], builder), value: NOTHING }));
  return { kind: 'call', callee: attribute(target.object, 'pop'), items: [{ value: target.key }] };
}

function captures(pattern: Syntax, builder: TreeBuilder): Node {
  const names = pattern.children.filter((node, index) => {
    const isCapture = pattern.name === 'CapturePattern' || pattern.children[index - 1]?.name === 'as';
    return node.name === 'VariableName' && isCapture;
  });
  return sequence([
    ...names.map((name): Node => ({ kind: 'assign', target: targets([name], builder), value: UNFOLLOWED })),
    ...pattern.children.filter(({ name }) => name.includes('Pattern')).map((each) => captures(each, builder)),
  ]);
}

function imports(nodes: readonly Syntax[], builder: TreeBuilder): Node {
  const [head = [], list = []] = splitAt(nodes, 'import');
  const dotted = (parts: readonly Syntax[]): string => parts.map(identifier).join('');
  const load = (name: string): Node => ({ kind: 'import', module: textNode(name) });
  const from = dotted(head.slice(1));
  if (list[0]?.text === '*') return { kind: 'import', module: textNode(from), everything: true };
  const entries = splitAt(list, ',').map((entry) => entry.filter(({ name }) => name !== '(' && name !== ')'));
  const bindings = entries.flatMap((entry): Node[] => {
    const [path = [], alias] = splitAt(entry, 'as');
    if (path.length === 0) return [];
    const target = targets(alias ?? path.slice(0, 1), builder);
    if (from) return [{ kind: 'assign', target, value: attribute(load(from), dotted(path)) }];
    return [load(dotted(path)), { kind: 'assign', target, value: load(dotted(alias ? path : path.slice(0, 1))) }];
  });
  return sequence(bindings);
}

function definition(node: Syntax, decorators: readonly Syntax[], builder: TreeBuilder): Node {
  const body = (): Node => clauses(child(node, 'Body')?.children ?? [], builder);
  const isMethod = builder.scope.kind === 'class' && !decorators.some(({ text }) => text.startsWith('@staticmethod'));
  const value =
    node.name === 'ClassDefinition' ? classNode(node, body, builder) : functionNode(node, builder, body, isMethod);
  const target = targets([child(node, 'VariableName') ?? MISSING], builder);
  const wrappers = decorators
    .filter(({ text }) => !KEEPS_ITS_FUNCTION.test(text))
    .map((decorator): Node => {
      const call: Node = { kind: 'call', callee: decoratorNode(decorator, builder), items: [{ value: target }] };
      return { kind: 'assign', target, value: { kind: 'either', parts: [target, call] } };
    });
  return sequence([{ kind: 'assign', target, value }, ...wrappers.reverse()]);
}

function decoratorNode({ children }: Syntax, builder: TreeBuilder): Node {
  const [first = MISSING, ...rest] = children.slice(1).filter(isPhrase);
  return rest.reduce<Node>(
    (callee, part) =>
      part.name === 'ArgList'
        ? { kind: 'call', callee, items: itemsOf(inside(part), builder) }
        : attribute(callee, identifier(part)),
    expression(first, builder),
  );
}

function classNode(node: Syntax, build: () => Node, builder: TreeBuilder): Node {
  const bases = itemsOf(inside(child(node, 'ArgList') ?? MISSING), builder).map(({ value }) => value);
  return builder.within('class', (): Node => {
    const body = build();
    const items = [...builder.scope.names].map((name) => ({ key: textNode(name), value: builder.name(name) }));
    return { kind: 'class', bases, body, items };
  });
}
