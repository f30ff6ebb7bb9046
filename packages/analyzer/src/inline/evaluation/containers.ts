import { hasMarker } from '../../words/word.ts';
import { escapes, shows } from './escapes.ts';
import { entryOf, newCell } from './frame.ts';
import type { CodeLocation, InlineRun } from './run.ts';
import { type Atom, Cell, Container, DATA, LIBRARY, text, textOfAtom, union, unionOf, type Value } from './values.ts';

/** Values in order, and `more` when any number of others may be among them. */
export interface ValueList {
  readonly values: readonly Value[];
  readonly more?: Value;
}

export function containerAt({ frame, node }: CodeLocation, shape: Container['shape'], role = ''): Container {
  return frame.once(node, shape + role, () => new Container(shape));
}

export function listAt(place: CodeLocation, { values, more }: ValueList, role = ''): Value {
  const list = containerAt(place, 'list', role);
  for (let index = 0; index < values.length; index++) store(place.run, list, String(index), values[index] ?? []);
  if (more) store(place.run, list, undefined, more);
  if (list.length !== undefined && list.length !== values.length) shuffle(place.run, list);
  list.length = Math.max(list.length ?? 0, values.length);
  return [list];
}

export function severalAt(place: CodeLocation, value: Value, role = ''): Value {
  return listAt(place, { values: [], more: value }, role);
}

/** The field that a key names, when that is known. */
export function fieldName(key: Atom): string | undefined {
  const name = textOfAtom(key);
  return hasMarker(name) || name === 'True' || name === 'False' ? undefined : name;
}

export function store(run: InlineRun, container: Container, name: string | undefined, value: Value): void {
  run.add(name === undefined ? container.rest : entryOf(container.fields, name, newCell), value);
  run.add(container.all, value);
  if (container.shape === 'list') return;
  run.add(container.keys, name === undefined ? DATA : text(name));
  if (container.shape === 'object')
    for (const atom of value) if (atom.kind === 'closure') run.add(atom.self, [container]);
}

export function load(run: InlineRun, container: Container, name: string | undefined): Value {
  if (name === undefined) return run.read(container.all);
  return union(run.read(entryOf(container.fields, name, newCell)), run.read(container.rest));
}

/** Any entry may now be at any place. */
export function shuffle(run: InlineRun, container: Container): void {
  run.add(container.rest, run.read(container.all));
}

export function merge(run: InlineRun, target: Container, source: Value): void {
  for (const atom of source) {
    if (atom.kind !== 'container') store(run, target, undefined, atom.kind === 'reference' ? [atom] : DATA);
    else if (atom.shape === 'list')
      store(run, target, undefined, union(elementsOf(run, elementsOf(run, [atom])), DATA));
    else {
      run.read(atom.all);
      for (const [name, cell] of [...atom.fields]) if (cell.value.length > 0) store(run, target, name, run.read(cell));
      if (run.read(atom.rest).length > 0) store(run, target, undefined, atom.rest.value);
    }
  }
}

/** What a loop over the value gets. */
export function elementsOf(run: InlineRun, value: Value): Value {
  const elements = value.map((atom) => {
    if (atom.kind === 'container' && atom.shape !== 'object')
      return run.read(atom.shape === 'list' ? atom.all : atom.keys);
    if (atom.kind === 'reference') shows(run, [atom]);
    if (atom.kind === 'container') escapes(run, [atom]);
    return atom.kind === 'unknown' && atom.from === 'library' ? LIBRARY : DATA;
  });
  return unionOf(elements);
}

export function rowOf(run: InlineRun, value: Value): ValueList {
  const [list] = value;
  if (value.length !== 1 || list?.kind !== 'container' || list.shape !== 'list')
    return { values: [], more: elementsOf(run, value) };
  const values = Array.from({ length: list.length ?? 0 }, (_, index) =>
    run.read(list.fields.get(String(index)) ?? new Cell()),
  );
  run.spend(values.length);
  return { values, more: run.read(list.rest).length > 0 ? list.rest.value : undefined };
}

/** One row after another. What follows a row of unknown length has no known place. */
export function joinRows(rows: readonly ValueList[]): ValueList {
  const values: Value[] = [];
  const loose: Value[] = [];
  for (const row of rows) {
    for (const value of row.values) (loose.length > 0 ? loose : values).push(value);
    if (row.more) loose.push(row.more);
  }
  return { values, more: loose.length > 0 ? unionOf(loose) : undefined };
}
