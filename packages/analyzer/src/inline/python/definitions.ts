import type { Parser } from '../syntax/parser.ts';
import { assignment, attribute, type InlineNode, type ListItem, sequence, textNode } from '../syntax/tree.ts';
import { callArguments, expression, identifier } from './expressions.ts';
import { block } from './statements.ts';

interface Parameter {
  readonly name: string;
  readonly spreads: ListItem['spreads'];
  readonly annotation: InlineNode | undefined;
  readonly fallback: InlineNode | undefined;
}

const load = (module: string): InlineNode => ({ kind: 'import', module: textNode(module) });

export function importModules(parser: Parser): InlineNode {
  const steps: InlineNode[] = [];
  do {
    const path = dottedName(parser);
    const alias = parser.accept('as') ? identifier(parser) : undefined;
    const loaded = alias || !path.includes('.') ? path : path.slice(0, path.indexOf('.'));
    if (loaded !== path) steps.push(load(path));
    steps.push(assignment(parser.target(alias ?? loaded, parser.scope), load(loaded)));
  } while (parser.accept(','));
  return sequence(steps);
}

export function importMembers(parser: Parser): InlineNode {
  let module = '';
  while (parser.is('.') || parser.is('...')) module += parser.next().text;
  if (module === '' || !parser.is('import')) module += dottedName(parser);
  parser.expect('import');
  if (parser.accept('*')) return { kind: 'import', module: textNode(module), everything: true };
  const binding = (): InlineNode => {
    const name = identifier(parser);
    const target = parser.target(parser.accept('as') ? identifier(parser) : name, parser.scope);
    return assignment(target, attribute(load(module), name));
  };
  if (parser.accept('(')) return sequence(parser.list(')', binding));
  const bindings = [binding()];
  while (parser.accept(',')) bindings.push(binding());
  return sequence(bindings);
}

function dottedName(parser: Parser): string {
  let name = identifier(parser);
  while (parser.accept('.')) name += `.${identifier(parser)}`;
  return name;
}

/** A function or a class, with its decorators. */
export function definition(parser: Parser): InlineNode {
  const decorators: InlineNode[] = [];
  while (parser.accept('@')) {
    decorators.push(expression(parser));
    parser.expect('newline');
  }
  parser.accept('async');
  const isClass = parser.accept('class');
  if (!isClass && !parser.accept('def')) return sequence([parser.fail(), ...decorators]);
  const name = identifier(parser);
  const bounds = typeParameters(parser);
  const isStatic = decorators.some((each) => each.kind === 'name' && each.name === 'staticmethod');
  const value = isClass ? classNode(parser) : functionNode(parser, parser.scope.kind === 'class' && !isStatic);
  const target = parser.target(name, parser.scope);
  const wrappers = decorators
    .toReversed()
    .map((callee) =>
      assignment(target, { kind: 'either', parts: [target, { kind: 'call', callee, items: [{ value: target }] }] }),
    );
  return sequence([...bounds, assignment(target, value), ...wrappers]);
}

/** The bounds and defaults in `[T: int = bool]`. */
export function typeParameters(parser: Parser): InlineNode[] {
  return parser.accept('[') ? evaluatedOutside(parser.list(']', parameter)) : [];
}

export function lambda(parser: Parser): InlineNode {
  parser.next();
  const declared = parser.list(':', () => parameter(parser, false));
  const made = closure(parser, declared, false, () => ({ kind: 'return', value: expression(parser) }));
  return sequence([...evaluatedOutside(declared), made]);
}

function functionNode(parser: Parser, isMethod: boolean): InlineNode {
  parser.expect('(');
  const declared = parser.list(')', parameter);
  const before = evaluatedOutside(declared);
  if (parser.accept('->')) before.push(expression(parser));
  return sequence([...before, closure(parser, declared, isMethod, () => block(parser))]);
}

/** A lone `*` or `/` comes out with no name. */
function parameter(parser: Parser, takesAnnotation = true): Parameter {
  const spreads = parser.accept('*') ? 'list' : parser.accept('**') ? 'map' : undefined;
  const name = parser.accept('/') || (spreads && parser.is(',')) ? '' : identifier(parser);
  const isAnnotated = takesAnnotation && parser.accept(':');
  if (isAnnotated) parser.accept('*');
  const annotation = isAnnotated ? expression(parser) : undefined;
  return { name, spreads, annotation, fallback: parser.accept('=') ? expression(parser) : undefined };
}

function evaluatedOutside(declared: readonly Parameter[]): InlineNode[] {
  const nodes = [...declared.map(({ annotation }) => annotation), ...declared.map(({ fallback }) => fallback)];
  return nodes.filter((node) => node !== undefined);
}

function closure(
  parser: Parser,
  declared: readonly Parameter[],
  isMethod: boolean,
  body: () => InlineNode,
): InlineNode {
  return parser.function(() => {
    const parameters = declared
      .filter(({ name }) => name !== '')
      .map(({ name, spreads, fallback }): ListItem => {
        const target = parser.target(name, parser.scope);
        return {
          key: textNode(name),
          value: fallback ? { kind: 'either', parts: [target, fallback] } : target,
          spreads,
        };
      });
    const self = isMethod && !parameters[0]?.spreads ? parameters.shift()?.value : undefined;
    return { self, parameters, body: body() };
  });
}

function classNode(parser: Parser): InlineNode {
  const bases = parser.is('(') ? callArguments(parser).map(({ value }) => value) : [];
  return parser.within('class', (): InlineNode => {
    const body = block(parser);
    const items = [...parser.scope.names].map((name) => ({ key: textNode(name), value: parser.name(name) }));
    return { kind: 'class', bases, body, items };
  });
}
