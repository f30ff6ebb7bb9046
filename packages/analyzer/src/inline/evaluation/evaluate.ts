import type { BranchNode, CallNode, ClassNode, FunctionNode, InlineNode, ListItem } from '../syntax/tree.ts';
import { argumentsOf, callValue, everyArgument } from './calls.ts';
import { containerAt, elementsOf, fieldName, listAt, merge, severalAt, store } from './containers.ts';
import { escapes, shows } from './escapes.ts';
import { importModule } from './imports.ts';
import { memberOf } from './members.ts';
import { nameFunction, nameIn, noteCall, noteMember, noteName } from './names.ts';
import { operate } from './operators.ts';
import type { CodeLocation } from './run.ts';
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
  unionOf,
  type Value,
} from './values.ts';
import { assign, cellOf, readVariable } from './variables.ts';

const PRINTS = /^(write|log|debug|info|warn(ing)?|error|echo|pprint)$/;
const CALLED_BY_THE_LANGUAGE = /^__(?!init__)\w+__$/;

/** What the node may come to. On the way, whatever it does is claimed. */
export function evaluate(node: InlineNode, { run, frame }: Pick<CodeLocation, 'run' | 'frame'>): Value {
  run.spend(1);
  if (node.kind === 'text') return text(node.text);
  const place: CodeLocation = { run, frame, node };
  switch (node.kind) {
    case 'name':
      noteName(run, node.name);
      return readVariable(place, node);
    case 'call':
      return call(place, node);
    case 'member':
      noteMember(run, node);
      return memberOf(place, evaluate(node.object, place), evaluate(node.key, place), node.isIndex);
    case 'assign': {
      const value = evaluate(node.value, place);
      nameFunction(node, value, run);
      assign(place, node.target, value);
      return value;
    }
    case 'sequence':
      return evaluateAll(node.parts, place).at(-1) ?? NUMBER;
    case 'plain':
      return [node];
    case 'list':
      return listAt(place, argumentsOf(place, node.items));
    case 'map':
      return fill(place, containerAt(place, run.dialect.entriesAreMembers ? 'object' : 'map'), node.items);
    case 'template': {
      const parts = evaluateAll(node.parts, place);
      shows(run, atomsIn(parts));
      return combine(parts, (texts) => texts.join(''));
    }
    case 'either':
      return unionOf(evaluateAll(node.parts, place));
    case 'test':
      evaluateAll(node.parts, place);
      return NUMBER;
    case 'opaque':
      escapes(run, atomsIn(evaluateAll(node.parts, place)));
      return DATA;
    case 'operator':
      return operate(place, node.operator, evaluate(node.left, place), evaluate(node.right, place));
    case 'import':
      return importModule(place, evaluate(node.module, place), node.everything);
    case 'element':
      return elementsOf(run, evaluate(node.value, place));
    case 'several':
      return severalAt(place, evaluate(node.value, place));
    case 'return':
      run.add(frame.result, evaluate(node.value, place));
      return [];
    case 'branch':
      return branch(place, node);
    case 'function':
      return functionValue(place, node);
    case 'class':
      return classValue(place, node);
  }
}

function evaluateAll(nodes: readonly InlineNode[], place: CodeLocation): Value[] {
  return nodes.map((node) => evaluate(node, place));
}

function call(place: CodeLocation, node: CallNode): Value {
  const { run } = place;
  const callee = evaluate(node.callee, place);
  const args = argumentsOf(place, node.items);
  if (run.role.isSkimmed && PRINTS.test(nameIn(node.callee) ?? '')) reveals(run, everyArgument(args));
  if (run.hasOwnModules) noteCall(run, nameIn(node.callee) ?? '', args.values);
  return callValue(place, callee, args);
}

function functionValue({ run, frame }: CodeLocation, node: FunctionNode): Value {
  const closure = frame.once(node, 'closure', () => new Closure(node, frame));
  run.pass.waiting.add(closure);
  return [closure];
}

function branch(place: CodeLocation, { body, assigned, repeats }: BranchNode): Value {
  const { run, frame } = place;
  const forget = (): void => {
    run.spend(assigned.length / 4);
    for (const name of assigned) frame.current.delete(cellOf(name, frame));
  };
  if (repeats) forget();
  const value = evaluate(body, place);
  forget();
  return value;
}

function fill(place: CodeLocation, container: Container, items: readonly ListItem[]): Value {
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
function classValue(place: CodeLocation, { bases, body, items }: ClassNode): Value {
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
