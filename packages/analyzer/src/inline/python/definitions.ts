import type { TreeBuilder } from '../syntax/scope.ts';
import { child, inside, isPhrase, MISSING, type Syntax, splitAt } from '../syntax/syntax.ts';
import { attribute, type Node, sequence, textNode } from '../syntax/tree.ts';
import { expression, functionNode, identifier, itemsOf, targets } from './expressions.ts';
import { clauses } from './statements.ts';

export function imports(nodes: readonly Syntax[], builder: TreeBuilder): Node {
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

export function definition(node: Syntax, decorators: readonly Syntax[], builder: TreeBuilder): Node {
  const body = (): Node => clauses(child(node, 'Body')?.children ?? [], builder);
  const isMethod = builder.scope.kind === 'class' && !decorators.some(({ text }) => text.startsWith('@staticmethod'));
  const value =
    node.name === 'ClassDefinition' ? classNode(node, body, builder) : functionNode(node, builder, body, isMethod);
  const target = targets([child(node, 'VariableName') ?? MISSING], builder);
  const wrappers = decorators.map((decorator): Node => {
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
