import { ANY } from '../../words/word.ts';
import { Invocation } from '../rules/invocation.ts';
import type { TableEntry } from '../rules/table.ts';
import { elementsOf, fieldName, load, store } from './containers.ts';
import { escapes } from './escapes.ts';
import type { CodeLocation } from './run.ts';
import { readSecret } from './secrets.ts';
import { isSecretEntry, isSecretSetting } from './settings.ts';
import {
  type Atom,
  type Container,
  DATA,
  LIBRARY,
  LOOKUP,
  type Reference,
  reference,
  text,
  union,
  unionOf,
  type Value,
} from './values.ts';

const DESCRIBES_ITS_OBJECT = /^(__(name|qualname|module|file|version|doc|path|all|std(in|out|err))__|name|length)$/;
const SAVES = /^(save|write|export|dump|sink)($|mat$|_|[A-Z])|^(Excel|Parquet|Video|Summary)Writer$/;
const CALLS_ITS_OBJECT = /^(call|apply|bind|__call__)$/;

export function memberOf(place: CodeLocation, object: Value, key: Value, isIndex: boolean): Value {
  const only = key.length === 1 && key[0];
  if (only) return memberNamed(place, object, fieldName(only), isIndex);
  return unionOf([...new Set(key.map(fieldName))].map((name) => memberNamed(place, object, name, isIndex)));
}

export function memberNamed(place: CodeLocation, object: Value, name: string | undefined, isIndex: boolean): Value {
  const find = isIndex && !place.run.dialect.entriesAreMembers ? entry : member;
  place.run.spend(object.length);
  const only = object.length === 1 && object[0];
  return only ? find(place, only, name) : unionOf(object.map((atom) => find(place, atom, name)));
}

/** What the table knows under this name: a constant's value, or a function or module. */
export function known(place: CodeLocation, name: string): Value | undefined {
  return tableValue(place, place.run.dialect.table.get(name));
}

export function knownMember(place: CodeLocation, module: string, name: string, subject?: Atom): Value | undefined {
  return tableValue(place, place.run.dialect.table.member(module, name), subject);
}

function tableValue(place: CodeLocation, found: TableEntry | undefined, subject?: Atom): Value | undefined {
  if (found?.rule?.kind !== 'value') return found && reference(found.name, subject);
  return found.rule.apply(new Invocation(place, found.name, { values: [] }, subject)) ?? DATA;
}

export function assignMember(place: CodeLocation, object: Value, key: Value, value: Value, isIndex: boolean): void {
  const { run } = place;
  for (const atom of object) {
    if (atom.kind === 'container') for (const each of key) store(run, atom, fieldName(each), value);
    else if (atom.kind !== 'reference') escapes(run, value);
    else if (!byRule(place, atom, '[]=', [key, value])) {
      // Replacing something that the table describes would make the table wrong.
      for (const old of memberOf(place, [atom], key, isIndex)) {
        if (old.kind === 'container') store(run, old, undefined, elementsOf(run, value));
        else if (old.kind === 'reference') run.doubt(`a change to ${old.name}`);
      }
      escapes(run, value);
    }
  }
}

function byRule(
  place: CodeLocation,
  { name, subject }: Reference,
  operation: string,
  values: Value[],
): Value | undefined {
  const rule = place.run.dialect.table.member(name, operation)?.rule;
  return rule && (rule.apply(new Invocation(place, name, { values }, subject)) ?? DATA);
}

function entry(place: CodeLocation, atom: Atom, name: string | undefined): Value {
  if (atom.kind === 'container' && atom.shape !== 'object') return load(place.run, atom, name);
  const found = atom.kind === 'reference' && byRule(place, atom, '[]', [text(name ?? ANY)]);
  if (found) return found;
  escapes(place.run, [atom]);
  if (atom.kind !== 'unknown' || atom.from !== 'library') return DATA;
  return name !== undefined && isSecretEntry(name) ? union(LIBRARY, readSecret(place.run, name)) : LIBRARY;
}

function member(place: CodeLocation, atom: Atom, name: string | undefined): Value {
  if (atom.kind === 'container') return ofContainer(place, atom, name);
  if (atom.kind === 'reference') return ofReference(place, atom, name);
  if (atom.kind === 'closure' || (atom.kind === 'unknown' && atom.from === 'lookup')) escapes(place.run, [atom]);
  return ofAnything(place, atom, name);
}

function ofAnything(place: CodeLocation, atom: Atom, name: string | undefined): Value {
  const from = atom.kind === 'unknown' ? atom.from : 'data';
  if (name === undefined || (from === 'lookup' && CALLS_ITS_OBJECT.test(name))) return LOOKUP;
  if (from === 'library' && isSecretSetting(name)) return union(LIBRARY, readSecret(place.run, name));
  const ofText = atom.kind === 'text' ? knownMember(place, '<text>', name, atom) : undefined;
  const found = ofText ?? knownMember(place, '<any>', name, atom);
  if (found || from !== 'library') return found ?? DATA;
  if (name === 'get') return reference('<library>.get');
  return SAVES.test(name) ? reference('<library>.saves') : LIBRARY;
}

function ofContainer(place: CodeLocation, container: Container, name: string | undefined): Value {
  const { run } = place;
  if (name === '__dict__') store(run, container, undefined, DATA);
  if (container.shape === 'object' || name === undefined || /^\d+$/.test(name)) {
    const found = load(run, container, name);
    if (found.length > 0 && (name === undefined || container.rest.value.length === 0)) return found;
    const inherited = name === undefined ? undefined : knownMember(place, '<any>', name, DATA[0]);
    return union(found, inherited ?? (found.length > 0 ? [] : DATA));
  }
  return (
    knownMember(place, '<collection>', name, container) ??
    knownMember(place, '<any>', name, container) ??
    reference('<collection>.*', container)
  );
}

function ofReference(place: CodeLocation, atom: Reference, name: string | undefined): Value {
  const { table, entriesAreMembers, pure } = place.run.dialect;
  // A module is its own default export, and stands for the promise that `import()` gives.
  if (entriesAreMembers && name === 'default') return [atom];
  if (entriesAreMembers && name === 'then') return ofAnything(place, atom, name);
  const exact = name === undefined ? undefined : knownMember(place, atom.name, name, atom.subject);
  const found = exact ?? (entriesAreMembers ? byRule(place, atom, '[]', [text(name ?? ANY)]) : undefined);
  if (found) return found;
  if (name !== undefined && DESCRIBES_ITS_OBJECT.test(name)) return DATA;
  if (name !== undefined && table.member(atom.name, '*')) return reference(`${atom.name}.*`, atom.subject);
  if (name === undefined || name.startsWith('__') || !table.get(atom.name)?.members) escapes(place.run, [atom]);
  const [unknown] = atom.name.startsWith('<') || pure.has(atom.name.split('.', 1).join()) ? DATA : LIBRARY;
  return unknown ? ofAnything(place, unknown, name) : [];
}
