import { runLibrary } from '../../claims.ts';
import type { Scope } from '../syntax/scope.ts';
import type { InlineNode, ListItem, NameNode } from '../syntax/tree.ts';
import { containerAt, elementsOf, load, merge, severalAt, store } from './containers.ts';
import { escapes } from './escapes.ts';
import { evaluate } from './evaluate.ts';
import type { Frame } from './frame.ts';
import { assignMember, known, knownMember, memberOf } from './members.ts';
import type { CodeLocation } from './run.ts';
import { type Cell, containersIn, DATA, LIBRARY, NONE, union, unionOf, type Value } from './values.ts';

function homeOf({ name, scope }: NameNode): Scope {
  return scope.find(name) ?? scope.root;
}

export function cellOf(node: NameNode, frame: Frame): Cell {
  const home = homeOf(node);
  return frame.holderOf(home).variable(home, node.name);
}

export function readVariable(place: CodeLocation, node: NameNode): Value {
  const { run, frame } = place;
  const { name, scope } = node;
  const cell = cellOf(node, frame);
  // What it is given later does not matter then, so that is no reason to read the code again.
  const current = cell.isShared ? undefined : frame.current.get(cell);
  const starred = run.starredModules.size > 0 ? importedByStar(place, name) : NONE;
  if (current) {
    run.spend(current.length / 2);
    return union(current, starred);
  }

  // It may not have been assigned yet, and then the name means what it does further out.
  const everything = run.read(cell);
  const home = scope.find(name);
  if (home?.kind === 'class' && home.parent)
    return union(everything, readVariable(place, { ...node, scope: home.parent }));
  if (home?.parent) return everything;
  if (home) {
    const builtIn = run.dialect.table.member('<global>', name)?.isGuarded && knownMember(place, '<global>', name);
    return union(union(everything, starred), builtIn || NONE);
  }
  const free = starred.length > 0 ? starred : (knownMember(place, '<global>', name) ?? known(place, name));
  return union(everything, free ?? (everything.length > 0 ? NONE : undeclared(place, name)));
}

function importedByStar(place: CodeLocation, name: string): Value {
  return [...place.run.starredModules].flatMap((module) => knownMember(place, module, name) ?? []);
}

/** Whatever started the code has put it there, or the code fails. */
function undeclared({ run }: CodeLocation, name: string): Value {
  if (run.dialect.pure.has(name) || /^[A-Z]\w*(Error|Exception|Warning|Exit|Interrupt|Iteration)$/.test(name))
    return DATA;
  run.claim(runLibrary(run.call.program));
  return LIBRARY;
}

export function assign(outer: CodeLocation, target: InlineNode, value: Value): void {
  const { run, frame } = outer;
  const place = { run, frame, node: target };
  if (target.kind === 'name') assignVariable(place, target, value);
  else if (target.kind === 'list') assignEach(place, target.items, value);
  else if (target.kind === 'map') {
    for (const item of target.items) {
      assign(
        place,
        item.value,
        item.key ? memberOf(place, value, evaluate(item.key, place), false) : copyOf(place, value),
      );
    }
  } else if (target.kind === 'either') {
    const [inner, fallback] = target.parts;
    if (inner && fallback) assign(place, inner, union(value, evaluate(fallback, place)));
  } else if (target.kind === 'member') {
    assignMember(place, evaluate(target.object, place), evaluate(target.key, place), value, target.isIndex);
  } else if (target.kind === 'operator') {
    for (const list of containersIn(evaluate(target.left, place))) store(run, list, undefined, elementsOf(run, value));
    escapes(run, value);
  } else escapes(run, union(value, evaluate(target, place)));
}

function assignVariable({ run, frame }: CodeLocation, target: NameNode, value: Value): void {
  const home = homeOf(target);
  const holder = frame.holderOf(home);
  const cell = holder.variable(home, target.name);
  run.add(cell, value);
  if (holder === frame) frame.current.set(cell, value);
  else if (!cell.isShared) {
    cell.isShared = true;
    run.pass.isStale = true;
  }
}

function assignEach(place: CodeLocation, items: readonly ListItem[], value: Value): void {
  const { run } = place;
  const spreadAt = items.findIndex(({ spreads }) => spreads);
  for (const [index, item] of items.entries()) {
    const hasPlace = spreadAt < 0 || index < spreadAt;
    const parts = value.map((atom) =>
      hasPlace && atom.kind === 'container' && atom.shape === 'list'
        ? load(run, atom, String(index))
        : elementsOf(run, [atom]),
    );
    assign(place, item.value, item.spreads ? severalAt(place, unionOf(parts)) : unionOf(parts));
  }
}

function copyOf(place: CodeLocation, value: Value): Value {
  const copy = containerAt(place, 'object');
  merge(place.run, copy, value);
  return union(
    [copy],
    value.filter(({ kind }) => kind === 'reference'),
  );
}
