import { TOKEN } from '../../words/word.ts';
import { unescaped } from '../syntax/escapes.ts';
import type { TreeBuilder } from '../syntax/scope.ts';
import { attribute, type InlineNode, type ListItem, NOTHING, sequence, textNode, UNFOLLOWED } from '../syntax/tree.ts';
import { classNode, declaration, functionNode, imports, loop, property, target } from './declarations.ts';
import { child, inside, isPhrase, MISSING, type ParserNode, splitAt } from './syntax-tree.ts';

const ONLY_TYPES = /^(Type(Annotation|AliasDeclaration|ArgList|ParamList)|(Interface|Ambient)Declaration|Label)$/;
const CHANGES_DATA = /^`\s*(drop|truncate|delete|update|insert|alter)\s/i;
const COMPARES = /^(CompareOp|in|instanceof)$/;

/** Any statement or expression. */
export function lower(node: ParserNode, builder: TreeBuilder): InlineNode {
  const { name, children } = node;
  if (name === 'VariableName' || name === 'this') return builder.name(node.text);
  const first = children[0] ?? MISSING;
  const second = children[1] ?? MISSING;
  const last = children.at(-1) ?? MISSING;
  const read = (each: ParserNode): InlineNode => lower(each, builder);
  const maybe = (each: ParserNode): InlineNode => builder.branch(() => read(each));
  const phrases = children.filter(isPhrase);
  switch (name) {
    case 'super':
      return builder.name('this');
    case 'Number':
    case 'BooleanLiteral':
    case 'null':
      return { kind: 'plain', text: /^(\d+|true|false|null)$/.test(node.text) ? node.text : TOKEN };
    case 'String':
    case 'TemplateString':
      return template(node, builder);
    case 'ImportMeta':
      return attribute(builder.name('import'), 'meta');
    case 'MemberExpression':
      if (last.name.endsWith('PropertyName')) return attribute(read(first), last.text);
      return { kind: 'member', object: read(first), key: sequence(phrases.slice(1).map(read)), isIndex: true };
    case 'CallExpression':
    case 'NewExpression':
      return { kind: 'call', callee: read(phrases[0] ?? MISSING), items: itemsOf(child(node, 'ArgList'), builder) };
    case 'TaggedTemplateExpression': {
      const [tag, items] = [read(first), [{ value: read(last) }]];
      const call: InlineNode = { kind: 'call', callee: tag, items };
      if (!CHANGES_DATA.test(last.text)) return call;
      // Database clients such as postgres.js run the statement that they tag.
      return sequence([{ kind: 'call', callee: attribute(UNFOLLOWED, 'query'), items }, call]);
    }
    case 'DynamicImport':
      return sequence([...phrases.slice(1).map(read), { kind: 'import', module: read(phrases[0] ?? MISSING) }]);
    case 'ArrayExpression':
      return { kind: 'list', items: itemsOf(node, builder) };
    case 'ObjectExpression':
      return { kind: 'map', items: phrases.map((each) => property(each, builder)) };
    case 'BinaryExpression':
      if (/^(as|satisfies)$/.test(second.name)) return read(first);
      if (COMPARES.test(second.name)) return { kind: 'test', parts: [read(first), read(last)] };
      if (second.name === 'LogicOp') return { kind: 'either', parts: [read(first), maybe(last)] };
      return { kind: 'operator', operator: second.text, left: read(first), right: read(last) };
    case 'ConditionalExpression':
      return sequence([read(first), { kind: 'either', parts: phrases.slice(1).map(maybe) }]);
    case 'UnaryExpression':
    case 'PostfixExpression':
      if (last.text === '!') return read(first);
      if (!/^(\+\+|--)$/.test(first.text) && !/^(\+\+|--)$/.test(last.text))
        return { kind: 'test', parts: phrases.map(read) };
      return { kind: 'assign', target: target(phrases[0] ?? MISSING, builder), value: { kind: 'plain', text: TOKEN } };
    case 'AssignmentExpression': {
      const [right, left] = [read(last), target(first, builder)];
      const value: InlineNode =
        second.name === 'Equals' ? right : { kind: 'operator', operator: second.text, left, right };
      return { kind: 'assign', target: left, value };
    }
    case 'Script':
    case 'ExpressionStatement':
    case 'ParenthesizedExpression':
    case 'SequenceExpression':
    case 'AwaitExpression':
    case 'InstantiationExpression':
      return statements(phrases, builder);
    case 'Block':
    case 'CatchClause':
      return builder.within('block', () => builder.branch(() => statements(phrases, builder)));
    case 'ForSpec':
    case 'IfStatement':
    case 'SwitchBody':
      return sequence(phrases.map(maybe));
    case 'WhileStatement':
    case 'DoStatement':
      return builder.branch(() => sequence(phrases.map(maybe)), true);
    case 'ForStatement':
      return builder.within('block', () => builder.branch(() => loop(phrases, builder), true));
    case 'ReturnStatement':
      return { kind: 'return', value: sequence(phrases.map(read)) };
    case 'YieldExpression':
      return { kind: 'opaque', parts: [...phrases.map(read), { kind: 'return', value: UNFOLLOWED }] };
    case 'VariableDeclaration':
      return declaration(node, builder);
    case 'VariableDefinition':
    case 'ObjectPattern':
    case 'ArrayPattern':
      return { kind: 'assign', target: target(node, builder, builder.scope), value: UNFOLLOWED };
    case 'ImportDeclaration':
    case 'ExportDeclaration':
      return child(node, 'from') || second.name === 'String' ? imports(node, builder) : statements(phrases, builder);
    case 'ArrowFunction':
      return functionNode(node, builder);
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ClassDeclaration':
    case 'ClassExpression':
      return named(node, name.startsWith('Class') ? classNode(node, builder) : functionNode(node, builder), builder);
    default:
      return ONLY_TYPES.test(name) ? NOTHING : { kind: 'opaque', parts: phrases.map(read) };
  }
}

/** Functions come first, as they can be called before they are written. */
function statements(nodes: readonly ParserNode[], builder: TreeBuilder): InlineNode {
  const code = nodes.filter(({ name }) => !ONLY_TYPES.test(name));
  const isHoisted = ({ name }: ParserNode): boolean => name === 'FunctionDeclaration' || name === 'ImportDeclaration';
  return sequence(
    [...code.filter(isHoisted), ...code.filter((node) => !isHoisted(node))].map((node) => lower(node, builder)),
  );
}

/** The name may be seen further out than it really is, so it only adds to what that name can mean. */
function named(node: ParserNode, value: InlineNode, builder: TreeBuilder): InlineNode {
  const name = child(node, 'VariableDefinition');
  if (!name) return value;
  const declaredIn = node.name.endsWith('Declaration') && builder.scope.kind === 'function' ? builder.scope : undefined;
  return builder.branch(() => ({ kind: 'assign', target: builder.target(name.text, declaredIn), value }));
}

function itemsOf(list: ParserNode | undefined, builder: TreeBuilder): ListItem[] {
  const groups = splitAt(inside(list ?? MISSING), ',');
  if (groups.at(-1)?.length === 0) groups.pop();
  return groups.map((group) => ({
    value: lower(group.at(-1) ?? MISSING, builder),
    spreads: group[0]?.name === 'Spread' ? 'list' : undefined,
  }));
}

function template(node: ParserNode, builder: TreeBuilder): InlineNode {
  const literal = (from: number, to: number): InlineNode => textNode(unescaped(node.text.slice(from, to), ''));
  const parts: InlineNode[] = [];
  let position = 1;
  for (const { from, to, children } of node.children.filter(({ name }) => name === 'Interpolation')) {
    parts.push(literal(position, from - node.from), statements(children.slice(1, -1), builder));
    position = to - node.from;
  }
  return parts.length === 0 ? literal(1, -1) : { kind: 'template', parts: [...parts, literal(position, -1)] };
}
