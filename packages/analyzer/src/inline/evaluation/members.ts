import { ANY } from '../../words/word.ts';
import { Invocation } from '../rules/invocation.ts';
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
  type Value,
} from './values.ts';

const DESCRIBES_ITS_OBJECT = /^(__(name|qualname|module|file|version|doc|path|all|std(in|out|err))__|name|length)$/;
const SAVES = /^(save|write|export|dump|sink)($|mat$|_|[A-Z])|^(Excel|Parquet|Video|Summary)Writer$/;
const CALLS_ITS_OBJECT = /^(call|apply|bind|__call__)$/;

export function memberOf(place: CodeLocation, object: Value, key: Value, isIndex: boolean): Value {
  const isEntry = isIndex && !place.run.dialect.entriesAreMembers;
  const names = key.length === 1 ? key.map(fieldName) : [...new Set(key.map(fieldName))];
  place.run.spend(object.length * names.length);
  const found: Value[] = [];
  for (const atom of object) for (const name of names) found.push((isEntry ? entry : member)(place, atom, name));
  return union(...found);
}

/** What the table knows under this name: a constant's value, or a function or module. */
export function known(place: CodeLocation, name: string, subject?: Atom): Value | undefined {
  const { table } = place.run.dialect;
  const rule = table.rule(name);
  if (rule?.kind === 'value') return rule.apply(new Invocation(place, name, { values: [] }, subject)) ?? DATA;
  return rule || table.isModule(name) ? reference(name, subject) : undefined;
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
  const rule = place.run.dialect.table.rule(`${name}.${operation}`);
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
  const ofText = atom.kind === 'text' ? known(place, `<text>.${name}`, atom) : undefined;
  const found = ofText ?? known(place, `<any>.${name}`, atom);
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
    const inherited = known(place, `<any>.${name}`, DATA[0]);
    return union(found, inherited ?? (found.length > 0 ? [] : DATA));
  }
  return (
    known(place, `<collection>.${name}`, container) ??
    known(place, `<any>.${name}`, container) ??
    reference('<collection>.*', container)
  );
}

function ofReference(place: CodeLocation, atom: Reference, name: string | undefined): Value {
  const { table, entriesAreMembers, isPure } = place.run.dialect;
  // A module is its own default export, and stands for the promise that `import()` gives.
  if (entriesAreMembers && name === 'default') return [atom];
  if (entriesAreMembers && name === 'then') return ofAnything(place, atom, name);
  const exact = name === undefined ? undefined : known(place, `${atom.name}.${name}`, atom.subject);
  const found = exact ?? (entriesAreMembers ? byRule(place, atom, '[]', [text(name ?? ANY)]) : undefined);
  if (found) return found;
  if (name !== undefined && DESCRIBES_ITS_OBJECT.test(name)) return DATA;
  if (name !== undefined && table.rule(`${atom.name}.*`)) return reference(`${atom.name}.*`, atom.subject);
  if (name === undefined || name.startsWith('__') || !table.isModule(atom.name)) escapes(place.run, [atom]);
  const [unknown] = atom.name.startsWith('<') || isPure(atom.name) ? DATA : LIBRARY;
  return unknown ? ofAnything(place, unknown, name) : [];
}
