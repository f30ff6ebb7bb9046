import { ANY, TOKEN } from '../../words/word.ts';
import type { FunctionNode } from '../syntax/tree.ts';
import type { Frame } from './frame.ts';

/** Everything that an expression may come to. */
export type Value = readonly Atom[];

export type Atom =
  /** A string or a path, with markers for what is not known. `file`: it is that file's content. `secret`: it holds that one. */
  | { readonly kind: 'text'; readonly text: string; readonly file?: string; readonly secret?: string }
  | { readonly kind: 'plain'; readonly text: string }
  /** `lookup`: a member chosen by a computed name, which could be any function. */
  | { readonly kind: 'unknown'; readonly from: 'data' | 'library' | 'lookup' }
  | Reference
  | Container
  | Closure;

/** Something that the language's table knows by name. `subject` is a method's object, or a handle's path. */
export interface Reference {
  readonly kind: 'reference';
  readonly name: string;
  readonly subject?: Atom;
}

/** A variable or a field. It only gains values, so reading the code again and again comes to an end. */
export class Cell {
  value: Value = NONE;
  lastReadInPass = 0;
  /** Another function assigns to it, so the order of statements says nothing. */
  isShared = false;
  private atoms: Atoms | undefined;

  /** False when nothing was new. With `blurs`, a new text counts as unknown text. */
  add(value: Value, blurs: boolean): boolean {
    const before = this.value;
    const size = before.length;
    if (value.length === 0 || (size === 1 && value.length === 1 && isSame(before[0], value[0]))) return false;
    // Most are only ever given one thing.
    if (size === 0 && value.length === 1) this.value = value.slice();
    else {
      this.atoms ??= new Atoms().addAll(before);
      this.value = this.atoms.addAll(value, blurs && size > 0).list;
    }
    return this.value.length > size;
  }
}

/** Fills a list without repeats. Past a limit, further texts are unknown text. */
class Atoms {
  readonly list: Atom[] = [];
  private readonly simple: Atom[] = [];
  private objects: Set<Atom> | undefined;

  addAll(value: Value, blurs = false): this {
    for (const atom of value) this.add(atom, blurs);
    return this;
  }

  private add(found: Atom, blurs: boolean): void {
    if (found.kind === 'container' || found.kind === 'closure') {
      this.objects ??= new Set();
      if (!this.objects.has(found)) this.list.push(found);
      this.objects.add(found);
    } else if (!this.has(found)) {
      const atom = blurs || this.simple.length >= MOST_ALTERNATIVES ? blurred(found) : found;
      if (atom !== found && this.has(atom)) return;
      this.simple.push(atom);
      this.list.push(atom);
    }
  }

  private has(atom: Atom): boolean {
    return this.simple.some((other) => isSame(atom, other));
  }
}

/** Every list, map or object that one place in the code makes. A class and its instances are one object. */
export class Container {
  readonly kind = 'container';
  readonly fields = new Map<string, Cell>();
  /** What was put at a place that is not known. */
  readonly rest = new Cell();
  readonly keys = new Cell();
  readonly all = new Cell();
  length: number | undefined;

  constructor(readonly shape: 'list' | 'map' | 'object') {}
}

export class Closure {
  readonly kind = 'closure';
  readonly self = new Cell();
  /** The first that it was given. */
  name: string | undefined;

  constructor(
    readonly node: FunctionNode,
    readonly frame: Frame,
  ) {}
}

export const MOST_ALTERNATIVES = 64;
const LONGEST_TEXT = 1 << 16;

export const NONE: Value = [];
export const DATA: Value = [{ kind: 'unknown', from: 'data' }];
export const LIBRARY: Value = [{ kind: 'unknown', from: 'library' }];
export const LOOKUP: Value = [{ kind: 'unknown', from: 'lookup' }];
export const NUMBER: Value = [{ kind: 'plain', text: TOKEN }];
export const ANY_TEXT: Atom = { kind: 'text', text: ANY };
export const ENVIRONMENT = '<environment>';

export function reference(name: string, subject?: Atom): Value {
  return [{ kind: 'reference', name, subject }];
}

export function text(text: string): Value {
  return [text.length > LONGEST_TEXT ? ANY_TEXT : { kind: 'text', text }];
}

/** Any one of these texts. */
export function anyOf(texts: readonly string[]): Value {
  return unionOf(texts.map(text));
}

export function union(first: Value, second: Value): Value {
  if (second.length === 0 && first.length < 2) return first;
  if (first.length === 0 && second.length < 2) return second;
  return new Atoms().addAll(first).addAll(second).list;
}

export function unionOf(values: readonly Value[]): Value {
  if (values.length < 3) return union(values[0] ?? NONE, values[1] ?? NONE);
  const atoms = new Atoms();
  for (const value of values) atoms.addAll(value);
  return atoms.list;
}

/** Several times quicker than `flat()`. */
export function atomsIn(values: readonly Value[]): Value {
  if (values.length < 2) return values[0] ?? NONE;
  const atoms: Atom[] = [];
  for (const value of values) for (const atom of value) atoms.push(atom);
  return atoms;
}

function blurred(atom: Atom): Atom {
  if (atom.kind === 'reference' && atom.subject) return { ...atom, subject: blurred(atom.subject) };
  if (atom.kind === 'plain') return { kind: 'plain', text: TOKEN };
  return atom.kind === 'text' ? ANY_TEXT : atom;
}

function isSame(a: Atom | undefined, b: Atom | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  if (a.kind === 'text') return b.kind === 'text' && a.text === b.text && a.file === b.file && a.secret === b.secret;
  if (a.kind === 'plain') return b.kind === 'plain' && a.text === b.text;
  if (a.kind === 'unknown') return b.kind === 'unknown' && a.from === b.from;
  return a.kind === 'reference' && b.kind === 'reference' && a.name === b.name && isSame(a.subject, b.subject);
}

export function textOfAtom(atom: Atom): string {
  return atom.kind === 'text' || atom.kind === 'plain' ? atom.text : ANY;
}

/** Each text that the value may be. Where nothing is known, that is unknown text. */
export function textsOf(value: Value | undefined): string[] {
  if (!value?.length) return [ANY];
  const texts = value.map(textOfAtom);
  return texts.length === 1 ? texts : [...new Set(texts)];
}

export function containersIn(value: Value | undefined): Container[] {
  return (value ?? []).filter((atom) => atom.kind === 'container');
}

/** Each way to take one text from every value. */
export function combinations(values: readonly Value[]): string[][] {
  // Nearly always there is just one.
  if (values.every(isSingle)) return [atomsIn(values).map(textOfAtom)];
  return values.reduce<string[][]>(
    (rows, value) => {
      const all = value.length === 0 ? [] : textsOf(value);
      const texts = rows.length * all.length > MOST_ALTERNATIVES ? [ANY] : all;
      if (texts.length !== 1) return rows.flatMap((row) => texts.map((each) => [...row, each]));
      for (const row of rows) row.push(...texts);
      return rows;
    },
    [[]],
  );
}

const isSingle = (value: Value): boolean => value.length === 1;
const holdsSecret = (value: Value): boolean => value.some((atom) => atom.kind === 'text' && atom.secret !== undefined);

export function combine(values: readonly Value[], join: (texts: string[]) => string): Value {
  const joined = anyOf(combinations(values).map((texts) => join(texts)));
  const holder = values.find(holdsSecret);
  return holder ? joined.map((atom) => ({ ...atom, secret: secretsIn(holder)[0] })) : joined;
}

export function secretsIn(value: Value): string[] {
  const secrets: string[] = [];
  for (const atom of value) if (atom.kind === 'text' && atom.secret !== undefined) secrets.push(atom.secret);
  return secrets;
}
