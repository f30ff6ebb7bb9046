import type { BranchNode, ClassNode, Item, Node } from '../syntax/tree.ts';
import { argumentsOf, callValue, everyArgument } from './calls.ts';
import { containerAt, elementsOf, fieldName, listAt, merge, severalAt, store } from './containers.ts';
import { escapes, shows } from './escapes.ts';
import { importModule } from './imports.ts';
import { memberOf } from './members.ts';
import { nameFunction, nameIn, noteCall, noteMember, noteName } from './names.ts';
import { operate } from './operators.ts';
import type { Place } from './run.ts';
import { reveals } from './secrets.ts';
import {
  atomsIn,
  Closure,
  type Container,
  combine,
  containersIn,
  DATA,
  NUMBER,
  text,
  union,
  type Value,
} from './values.ts';
import { assign, cellOf, readVariable } from './variables.ts';

const PRINTS = /^(write|log|debug|info|warn(ing)?|error|echo|pprint)$/;
const CALLED_BY_THE_LANGUAGE = /^__(?!init__)\w+__$/;

/** What the node may come to. On the way, whatever it does is claimed. */
export function evaluate(node: Node, { run, frame }: Pick<Place, 'run' | 'frame'>): Value {
  run.spend(1);
  const place: Place = { run, frame, node };
  const of = (inner: Node): Value => evaluate(inner, place);
  switch (node.kind) {
    case 'text':
      return text(node.text);
    case 'plain':
      return [node];
    case 'name':
      noteName(run, node.name);
      return readVariable(place, node);
    case 'member':
      noteMember(run, node);
      return memberOf(place, of(node.object), of(node.key), node.isIndex);
    case 'call': {
      const [callee, args] = [of(node.callee), argumentsOf(place, node.items)];
      if (run.role.isSkimmed && PRINTS.test(nameIn(node.callee) ?? '')) reveals(run, everyArgument(args));
      if (run.hasOwnModules) noteCall(run, nameIn(node.callee) ?? '', args.values);
      return callValue(place, callee, args);
    }
    case 'list':
      return listAt(place, argumentsOf(place, node.items));
    case 'map':
      return fill(place, containerAt(place, run.dialect.entriesAreMembers ? 'object' : 'map'), node.items);
    case 'template': {
      const parts = node.parts.map(of);
      shows(run, atomsIn(parts));
      return combine(parts, (texts) => texts.join(''));
    }
    case 'sequence':
      return node.parts.map(of).at(-1) ?? NUMBER;
    case 'either':
      return union(...node.parts.map(of));
    case 'test':
      node.parts.forEach(of);
      return NUMBER;
    case 'opaque':
      escapes(run, atomsIn(node.parts.map(of)));
      return DATA;
    case 'operator':
      return operate(place, node.operator, of(node.left), of(node.right));
    case 'import':
      return importModule(place, of(node.module), node.everything);
    case 'assign': {
      const value = of(node.value);
      nameFunction(node, value, run);
      assign(place, node.target, value);
      return value;
    }
    case 'element':
      return elementsOf(run, of(node.value));
    case 'several':
      return severalAt(place, of(node.value));
    case 'return':
      run.add(frame.result, of(node.value));
      return [];
    case 'branch':
      return branch(place, node);
    case 'function': {
      const closure = frame.once(node, 'closure', () => new Closure(node, frame));
      run.pass.waiting.add(closure);
      return [closure];
    }
    case 'class':
      return classValue(place, node);
  }
}

function branch(place: Place, { body, assigned, repeats }: BranchNode): Value {
  const { run, frame } = place;
  const forget = (): void => {
    run.spend(assigned.length / 4);
    for (const name of assigned) frame.current.delete(cellOf(name, frame).cell);
  };
  if (repeats) forget();
  const value = evaluate(body, place);
  forget();
  return value;
}

function fill(place: Place, container: Container, items: readonly Item[]): Value {
  const { run } = place;
  for (const item of items) {
    const keys = item.key && evaluate(item.key, place);
    const value = evaluate(item.value, place);
    if (!keys) merge(run, container, value);
    for (const key of keys ?? []) {
      const name = fieldName(key);
      for (const atom of value) if (atom.kind === 'closure') atom.name ??= name;
      store(run, container, name, value);
      escapes(run, CALLED_BY_THE_LANGUAGE.test(name ?? '') ? value : [key]);
    }
  }
  return [container];
}

/** A class shares one object with the classes of this code that it extends. */
function classValue(place: Place, { bases, body, items }: ClassNode): Value {
  const inherited = bases.flatMap((base) => evaluate(base, place));
  const [shared = containerAt(place, 'object'), ...others] = containersIn(inherited).filter(
    ({ shape }) => shape === 'object',
  );
  for (const other of others) merge(place.run, shared, [other]);
  escapes(
    place.run,
    inherited.filter(({ kind }) => kind !== 'container'),
  );
  evaluate(body, place);
  return fill(place, shared, items);
}
