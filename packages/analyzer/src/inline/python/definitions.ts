import type { TreeBuilder } from '../syntax/scope.ts';
import { child, inside, isPhrase, MISSING, type ParserNode, splitAt } from '../syntax/syntax.ts';
import { attribute, type InlineNode, sequence, textNode } from '../syntax/tree.ts';
import { expression, functionNode, identifier, itemsOf, targets } from './expressions.ts';
import { clauses } from './statements.ts';

export function imports(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const [head = [], list = []] = splitAt(nodes, 'import');
  const dotted = (parts: readonly ParserNode[]): string => parts.map(identifier).join('');
  const load = (name: string): InlineNode => ({ kind: 'import', module: textNode(name) });
  const from = dotted(head.slice(1));
  if (list[0]?.text === '*') return { kind: 'import', module: textNode(from), everything: true };
  const entries = splitAt(list, ',').map((entry) => entry.filter(({ name }) => name !== '(' && name !== ')'));
  const bindings = entries.flatMap((entry): InlineNode[] => {
    const [path = [], alias] = splitAt(entry, 'as');
    if (path.length === 0) return [];
    const target = targets(alias ?? path.slice(0, 1), builder);
    if (from) return [{ kind: 'assign', target, value: attribute(load(from), dotted(path)) }];
    return [load(dotted(path)), { kind: 'assign', target, value: load(dotted(alias ? path : path.slice(0, 1))) }];
  });
  return sequence(bindings);
}

export function definition(node: ParserNode, decorators: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const body = (): InlineNode => clauses(child(node, 'Body')?.children ?? [], builder);
  const isMethod = builder.scope.kind === 'class' && !decorators.some(({ text }) => text.startsWith('@staticmethod'));
  const value =
    node.name === 'ClassDefinition' ? classNode(node, body, builder) : functionNode(node, builder, body, isMethod);
  const target = targets([child(node, 'VariableName') ?? MISSING], builder);
  const wrappers = decorators.map((decorator): InlineNode => {
    const call: InlineNode = { kind: 'call', callee: decoratorNode(decorator, builder), items: [{ value: target }] };
    return { kind: 'assign', target, value: { kind: 'either', parts: [target, call] } };
  });
  return sequence([{ kind: 'assign', target, value }, ...wrappers.reverse()]);
}

function decoratorNode({ children }: ParserNode, builder: TreeBuilder): InlineNode {
  const [first = MISSING, ...rest] = children.slice(1).filter(isPhrase);
  return rest.reduce<InlineNode>(
    (callee, part) =>
      part.name === 'ArgList'
        ? { kind: 'call', callee, items: itemsOf(inside(part), builder) }
        : attribute(callee, identifier(part)),
    expression(first, builder),
  );
}

function classNode(node: ParserNode, build: () => InlineNode, builder: TreeBuilder): InlineNode {
  const bases = itemsOf(inside(child(node, 'ArgList') ?? MISSING), builder).map(({ value }) => value);
  return builder.within('class', (): InlineNode => {
    const body = build();
    const items = [...builder.scope.names].map((name) => ({ key: textNode(name), value: builder.name(name) }));
    return { kind: 'class', bases, body, items };
  });
}
