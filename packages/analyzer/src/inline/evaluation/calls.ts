import { passes, write } from '../../claims.ts';
import { DEEP, STAR } from '../../words/word.ts';
import { Invocation, type InvocationArguments } from '../rules/invocation.ts';
import type { ListItem } from '../syntax/tree.ts';
import { containerAt, joinRows, listAt, load, rowOf, store, type ValueList } from './containers.ts';
import { escapes, shownName } from './escapes.ts';
import { evaluate } from './evaluate.ts';
import { Frame } from './frame.ts';
import type { CodeLocation, InlineRun } from './run.ts';
import { madeFrom } from './secrets.ts';
import {
  type Atom,
  atomsIn,
  type Closure,
  type Container,
  DATA,
  LIBRARY,
  union,
  unionOf,
  type Value,
} from './values.ts';
import { assign } from './variables.ts';

/** Past these limits, the calls of one function are no longer told apart. */
const DEEPEST_CALL = 6;
const MOST_CALLERS = 24;
const ENTRIES = new RegExp(`(?<=\\w)(/[${STAR}${DEEP}]){1,2}$`);

export function argumentsOf(place: CodeLocation, items: readonly ListItem[]): InvocationArguments {
  if (items.every(isPositional)) {
    const values = items.map((item) => evaluate(item.value, place));
    return { named: undefined, moreNamed: undefined, values, more: undefined };
  }
  const { run } = place;
  const rows: ValueList[] = [];
  const named = new Map<string, Value>();
  const loose: Value[] = [];
  for (const item of items) {
    const value = evaluate(item.value, place);
    if (item.key?.kind === 'text') named.set(item.key.text, value);
    else if (item.spreads !== 'map') rows.push(item.spreads ? rowOf(run, value) : { values: [value] });
    else {
      for (const atom of value) {
        if (atom.kind !== 'container') loose.push(atom.kind === 'reference' ? [atom] : DATA);
        else if (run.read(atom.all).length > 0) {
          for (const [name, cell] of atom.fields) named.set(name, union(named.get(name) ?? [], run.read(cell)));
          loose.push(run.read(atom.rest));
        }
      }
    }
  }
  const moreNamed = loose.some((value) => value.length > 0) ? unionOf(loose) : undefined;
  const { values, more } = joinRows(rows);
  return { named, moreNamed, values, more };
}

const isPositional = (item: ListItem): boolean => !item.key && !item.spreads;

export function everyArgument({ values, more, named, moreNamed }: InvocationArguments): Value {
  if (!more && !named && !moreNamed) return atomsIn(values);
  return atomsIn([...values, ...(named?.values() ?? []), more ?? [], moreNamed ?? []]);
}

export function callValue(place: CodeLocation, callee: Value, args: InvocationArguments): Value {
  const only = callee.length === 1 && callee[0];
  return only ? callAtom(place, only, args) : unionOf(callee.map((atom) => callAtom(place, atom, args)));
}

function callAtom(place: CodeLocation, callee: Atom, args: InvocationArguments): Value {
  const { run } = place;
  run.spend(1 + args.values.length);
  if (callee.kind === 'closure') return callClosure(place, callee, args);
  if (callee.kind === 'container') return construct(place, callee, args);
  if (callee.kind === 'reference') {
    const rule = run.dialect.table.get(callee.name)?.rule;
    if (rule) return rule.apply(new Invocation(place, shownName(callee.name), args, callee.subject)) ?? DATA;
    escapes(run, [callee]);
  }
  const from = callee.kind === 'unknown' ? callee.from : 'data';
  if (from === 'lookup') run.doubt('a function chosen by a computed name');
  return from === 'library' ? callLibrary(run, args) : callUnknown(run, args);
}

export function callUnknown(run: InlineRun, args: InvocationArguments): Value {
  const given = everyArgument(args);
  escapes(run, given);
  return madeFrom(run, given);
}

export function callLibrary(run: InlineRun, args: InvocationArguments): Value {
  const texts = everyArgument(args).flatMap((atom) => (atom.kind === 'text' && atom.text.length < 256 ? [atom] : []));
  run.claim(passes(texts));
  // Libraries that open files have copied the modes of `open`.
  const [path, ...others] = texts;
  if (path && others.some(({ text }) => /^w[bt+]?$/.test(text)) && run.call.typeOf(path) === 'file')
    run.claim(write(path));
  callUnknown(run, args);
  return LIBRARY;
}

function construct(place: CodeLocation, object: Container, args: InvocationArguments): Value {
  const { run } = place;
  if (object.shape !== 'object') escapes(run, [object]);
  const builders = load(run, object, run.dialect.constructorName).filter(({ kind }) => kind === 'closure');
  callValue(place, builders, args);
  // A base class or a decorator may put the arguments in any field, and an instance may be called too.
  if (builders.length === 0 && everyArgument(args).length > 0) store(run, object, undefined, callUnknown(run, args));
  return object.fields.get('__call__')?.value.length ? union([object], callUnknown(run, args)) : [object];
}

function callClosure({ run, frame: caller, node }: CodeLocation, closure: Closure, args: InvocationArguments): Value {
  run.pass.called.add(closure);
  // It was read with unknown arguments before its caller was found.
  if (!run.everCalled.has(closure) && run.pass.opened.has(closure)) run.pass.isStale = true;
  run.everCalled.add(closure);
  if (run.stack.includes(closure))
    return callFromAnywhere(run, closure, { ...args, values: args.values.map((value) => value.map(atAnyDepth)) });
  if (run.stack.length >= DEEPEST_CALL) return callFromAnywhere(run, closure, args);
  const frame = caller.once(node, closure, () => {
    const count = (run.callers.get(closure.node) ?? 0) + 1;
    run.callers.set(closure.node, count);
    return count <= MOST_CALLERS && new Frame(closure.node.scope, closure.frame);
  });
  if (!frame) return callFromAnywhere(run, closure, args);
  enter(run, closure, frame, args);
  return run.read(frame.result);
}

/** A function that calls itself with the entries of a named folder walks its whole tree. */
function atAnyDepth(atom: Atom): Atom {
  return atom.kind === 'text' ? { ...atom, text: atom.text.replace(ENTRIES, `/${DEEP}`) } : atom;
}

/** The function is read later, once, with all that it is given in this way. */
export function callFromAnywhere(run: InlineRun, closure: Closure, args: InvocationArguments): Value {
  const frame = sharedFrame(closure);
  bind({ run, frame, node: closure }, closure, args);
  frame.current.clear();
  run.pass.deferred.add(closure);
  return run.read(frame.result);
}

export function sharedFrame(closure: Closure): Frame {
  return closure.frame.once(closure, 'shared', () => new Frame(closure.node.scope, closure.frame));
}

export function enter(run: InlineRun, closure: Closure, frame: Frame, args?: InvocationArguments): void {
  frame.current.clear();
  run.stack.push(closure);
  if (args) bind({ run, frame, node: closure }, closure, args);
  evaluate(closure.node.body, { run, frame });
  run.stack.pop();
}

function bind(place: CodeLocation, closure: Closure, args: InvocationArguments): void {
  const { run } = place;
  const { self, parameters } = closure.node;
  const named = new Map(args.named);
  const values = [...args.values];
  if (self) assign(place, self, run.read(closure.self).length > 0 ? closure.self.value : DATA);
  for (const { key, value: target, spreads } of parameters) {
    if (spreads === 'list') assign(place, target, listAt(place, { values: values.splice(0), more: args.more }));
    else if (spreads === 'map') {
      const map = containerAt(place, 'map');
      for (const [name, value] of named) store(run, map, name, value);
      if (args.moreNamed) store(run, map, undefined, args.moreNamed);
      assign(place, target, [map]);
    } else {
      const name = key?.kind === 'text' ? key.text : '';
      const given = named.get(name) ?? values.shift();
      named.delete(name);
      // In Python a default is used only when nothing is given.
      const plain = key && given && target.kind === 'either' ? target.parts[0] : undefined;
      assign(place, plain ?? target, given ?? union(args.more ?? [], args.moreNamed ?? []));
    }
  }
}
