import type { Scope, TreeBuilder } from '../syntax/scope.ts';
import { attribute, type InlineNode, type ListItem, NOTHING, sequence, textNode } from '../syntax/tree.ts';
import { lower } from './nodes.ts';
import { child, inside, isPhrase, MISSING, type ParserNode, splitAt } from './syntax-tree.ts';

const IS_TARGET = /^(Variable(Definition|Name)|(Object|Array)Pattern|MemberExpression)$/;

/** What is assigned to. Its names are declared in `scope`, if one is given. */
export function target(node: ParserNode, builder: TreeBuilder, scope?: Scope): InlineNode {
  if (node.name.startsWith('Variable')) return builder.target(node.text, scope);
  if (node.name === 'ParenthesizedExpression') return target(inside(node)[0] ?? MISSING, builder, scope);
  if (node.name === 'ArrayPattern') return { kind: 'list', items: targetList(node, builder, scope) };
  if (node.name !== 'ObjectPattern') return lower(node, builder);
  const items = node.children.filter(isPhrase).map(({ children }): ListItem => {
    const [key = [], renamed = key] = splitAt(children, ':');
    const { value, spreads } = targetItem(renamed, builder, scope);
    return spreads ? { value, spreads: 'map' } : { value, key: keyOf(key, builder) };
  });
  return { kind: 'map', items };
}

function targetList(node: ParserNode, builder: TreeBuilder, scope?: Scope): ListItem[] {
  return splitAt(inside(node), ',').map((group) => targetItem(group, builder, scope));
}

function targetItem(nodes: readonly ParserNode[], builder: TreeBuilder, scope?: Scope): ListItem {
  const [left = [], [fallback] = []] = splitAt(nodes, 'Equals');
  const value = target(left.find(({ name }) => IS_TARGET.test(name)) ?? MISSING, builder, scope);
  return {
    value: fallback ? { kind: 'either', parts: [value, lower(fallback, builder)] } : value,
    spreads: left[0]?.name === 'Spread' ? 'list' : undefined,
  };
}

function keyOf(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const key = nodes.find((node) => isPhrase(node) && node.name !== 'Privacy' && node.name !== 'Star') ?? MISSING;
  const isComputed = nodes.some(({ name }) => name === '[') || key.name === 'String';
  return isComputed ? lower(key, builder) : textNode(key.text);
}

function scopeFor(keyword: ParserNode | undefined, { scope }: TreeBuilder): Scope | undefined {
  // A `var` outside any function may still be the global of that name.
  if (keyword?.name === 'var') return scope.owner === scope.root ? undefined : scope.owner;
  return keyword && !isPhrase(keyword) ? scope : undefined;
}

export function declaration({ children }: ParserNode, builder: TreeBuilder): InlineNode {
  const scope = scopeFor(children[0], builder);
  const assignments = splitAt(children.slice(1), ',').map((group): InlineNode => {
    const [left = [], [value] = []] = splitAt(group, 'Equals');
    const assigned = targetItem(left, builder, scope).value;
    return value ? { kind: 'assign', target: assigned, value: lower(value, builder) } : NOTHING;
  });
  return sequence(assignments);
}

export function loop([head = MISSING, ...body]: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const rest = (): InlineNode[] => body.map((node) => lower(node, builder));
  if (head.name === 'ForSpec') return sequence([lower(head, builder), ...rest()]);
  const nodes = inside(head);
  const source = lower(nodes.at(-1) ?? MISSING, builder);
  const keys: InlineNode = {
    kind: 'call',
    callee: attribute(builder.name('Object'), 'keys'),
    items: [{ value: source }],
  };
  const value: InlineNode = { kind: 'element', value: head.name === 'ForInSpec' ? keys : source };
  const assigned = targetItem(nodes, builder, scopeFor(nodes[0], builder)).value;
  return sequence([{ kind: 'assign', target: assigned, value }, ...rest()]);
}

export function functionNode(node: ParserNode, builder: TreeBuilder): InlineNode {
  const last = node.children.findLast(isPhrase) ?? MISSING;
  return builder.function(() => ({
    self: node.name === 'ArrowFunction' ? undefined : builder.target('this', builder.scope),
    parameters: targetList(child(node, 'ParamList') ?? MISSING, builder, builder.scope).filter(
      ({ value }) => value.kind !== 'opaque',
    ),
    body: last.name === 'Block' ? lower(last, builder) : { kind: 'return', value: lower(last, builder) },
  }));
}

/** An entry of an object or a member of a class. */
export function property(node: ParserNode, builder: TreeBuilder): ListItem {
  const { children } = node;
  const last = children.findLast(isPhrase) ?? MISSING;
  if (children[0]?.name === 'Spread') return { value: lower(last, builder), spreads: 'map' };
  if (node.name === 'StaticBlock') return { key: textNode(''), value: lower(last, builder) };
  const key = keyOf(children, builder);
  if (child(node, 'ParamList')) {
    const method = functionNode(node, builder);
    const isAccessor = child(node, 'get') ?? child(node, 'set');
    return { key, value: isAccessor ? { kind: 'opaque', parts: [method] } : method };
  }
  if (child(node, ':') ?? child(node, 'Equals')) return { key, value: lower(last, builder) };
  return { key, value: node.name === 'Property' ? builder.name(last.text) : NOTHING };
}

export function classNode(node: ParserNode, builder: TreeBuilder): InlineNode {
  const bases = splitAt(node.children, 'extends')[1]?.slice(0, 1) ?? [];
  const members = child(node, 'ClassBody')?.children.filter(isPhrase) ?? [];
  const decorators = [node, ...members].flatMap(({ children }) => children.filter(({ name }) => name === 'Decorator'));
  return {
    kind: 'class',
    bases: bases.map((base) => lower(base, builder)),
    body: sequence(decorators.map((decorator) => lower(decorator, builder))),
    items: members.map((member) => property(member, builder)),
  };
}

export function imports(node: ParserNode, builder: TreeBuilder): InlineNode {
  if (child(node, 'type')) return NOTHING;
  const module: InlineNode = { kind: 'import', module: lower(child(node, 'String') ?? MISSING, builder) };
  const bind = (name: ParserNode, value: InlineNode): InlineNode => ({
    kind: 'assign',
    target: target(name, builder, builder.scope),
    value,
  });
  const whole = node.children.filter(({ name }) => name === 'VariableDefinition').map((name) => bind(name, module));
  const named = splitAt(inside(child(node, 'ImportGroup') ?? MISSING), ',').flatMap((group) => {
    const [first, last] = [group[0], group.at(-1)];
    return first && last ? [bind(last, attribute(module, first.text.replace(/['"]/g, '')))] : [];
  });
  return sequence([module, ...whole, ...named]);
}
