import { type CallArguments, type Claims, unknown } from '../../claims.ts';
import type { CodeRole } from '../../machine/trace.ts';
import type { Call } from '../../spec/spec.ts';
import { mergeTaint, type Taint, taintOf } from '../../words/taint.ts';
import { hasUnknown, type Word } from '../../words/word.ts';
import type { LanguageRules } from '../rules/table.ts';
import { TooMuch } from '../syntax/tokens.ts';
import { entryOf, type Frame } from './frame.ts';
import { type Atom, Cell, type Closure, type Value } from './values.ts';

/** A text that still changes after this many passes is growing in a loop. */
const EXACT_PASSES = 3;

/** `real` is any that is not `scratch`. The other two say more, where that is known. */
export type DatabaseKind = 'scratch' | 'real' | 'file' | 'server';

/** Where in the code something happens. */
export interface CodeLocation {
  readonly run: InlineRun;
  readonly frame: Frame;
  readonly node: object;
}

/** What one reading of the code finds. */
export class Pass {
  readonly claims: Claims[] = [];
  readonly directories = new Set<string>();
  /** Doubts that matter only if the code also names a deed that they could hide. */
  readonly slightDoubts = new Set<string>();
  /** Functions not yet called, or handed to code that may call them with anything. */
  readonly waiting = new Set<Closure>();
  /** Functions whose calls are not told apart, and whose body is still to be read. */
  readonly deferred = new Set<Closure>();
  readonly opened = new Set<Closure>();
  readonly called = new Set<Closure>();
  readonly escaped = new Set<Atom>();
  readonly shown = new Set<Atom>();
  /** Files and patterns that have been opened for writing, and given nothing so far. */
  readonly emptied = new Set<string>();
  /** Something was learnt after it had been used, so the code must be read again. */
  isStale = false;

  constructor(readonly number: number) {}
}

/** One inspection in progress. */
export class InlineRun {
  pass = new Pass(0);
  readonly stack: Closure[] = [];
  readonly starredModules = new Set<string>();
  /** From how many places each function has been followed. */
  readonly callers = new Map<object, number>();
  readonly everCalled = new Set<Closure>();
  /** The names that the code has used, among them those of the functions that it calls in its modules. */
  readonly namesUsed = new Map<string, CallArguments[]>();
  hasOwnModules = false;
  /** The project's file for each module that was looked for, or `false`. Every pass would find the same. */
  readonly moduleFiles = new Map<string, string | false>();
  /** The kinds of database that the code sets up. */
  readonly databases = new Set<DatabaseKind>();
  readonly databaseFiles = new Set<string>();
  private readonly variables = new Map<string, Cell>();
  /** Of all that the code is given, fetches or decodes. Any text that is not known may be made of it. */
  taint: Taint | undefined;

  constructor(
    readonly dialect: LanguageRules,
    readonly call: Call,
    readonly args: readonly Word[],
    readonly role: CodeRole,
    private allowance: number,
  ) {
    this.taint = taintOf([call.stdin, ...args]);
  }

  spend(amount: number): void {
    this.allowance -= amount;
    if (this.allowance < 0) throw new TooMuch();
  }

  claim(...claims: Claims[]): void {
    this.pass.claims.push(claims);
  }

  noteDatabase(kind: DatabaseKind): void {
    if (!this.databases.has(kind)) this.pass.isStale = true;
    this.databases.add(kind);
  }

  doubt(what: string): void {
    this.claim(unknown('code', what));
  }

  absorb(taint: Taint | undefined): void {
    if (!taint) return;
    const merged = mergeTaint(this.taint, taint);
    if (Object.keys(merged ?? {}).length > Object.keys(this.taint ?? {}).length) this.pass.isStale = true;
    this.taint = merged;
  }

  word(text: string): Word {
    return hasUnknown(text) ? { text, taint: this.taint } : { text };
  }

  /** What the code itself puts in an environment variable. */
  variable(name: string): Cell {
    return entryOf(this.variables, name, () => new Cell());
  }

  read(cell: Cell): Value {
    cell.lastReadInPass = this.pass.number;
    this.spend(cell.value.length / 2);
    return cell.value;
  }

  add(cell: Cell, value: Value): void {
    this.spend(value.length / 2);
    const hasGrown = cell.add(value, this.pass.number > EXACT_PASSES);
    if (hasGrown && cell.lastReadInPass === this.pass.number) this.pass.isStale = true;
  }
}
