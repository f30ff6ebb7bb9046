import type { Language } from '../../claims.ts';
import type { InlineRun } from '../evaluation/run.ts';
import type { Value } from '../evaluation/values.ts';
import type { ParsedCode } from '../syntax/tree.ts';
import type { Invocation } from './invocation.ts';

/** Without a result, a rule gives unknown data. */
type Apply = (call: Invocation) => Value | undefined;

/**
 * - `action`: a function with effects, which must never get out of sight.
 * - `function`: one that is harmless in other hands.
 * - `value`: a constant or a property.
 */
export interface InlineRule {
  readonly kind: 'action' | 'function' | 'value';
  readonly apply: Apply;
}

/**
 * Rules by module and then by member; keys list several names. `*` is any other member, `[]` and `[]=` are indexing,
 * and `()` is calling the module itself.
 * Modules in angle brackets are kinds of value: `<global>`, `<text>`, `<collection>`, `<any>`, and handles.
 */
export type Modules = Readonly<Record<string, Readonly<Record<string, InlineRule>>>>;

export interface LanguageRules {
  readonly language: Language;
  readonly table: Table;
  readonly constructorName: string;
  /** `a['b']` is `a.b`. */
  readonly entriesAreMembers: boolean;
  /** Folders that a test runner hands to parameters of these names. */
  readonly providedPaths?: Readonly<Record<string, string>>;
  /** The code that does not run when the file is imported. */
  readonly onlyAsScript: RegExp;
  parse(source: string): ParsedCode;
  /** Apart from what the table lists, these modules and built-ins only compute. */
  readonly pure: ReadonlySet<string>;
  /** Claims the file that an import loads, if any, and gives the module's name in the table. */
  locateModule(name: string, run: InlineRun): string | undefined;
  /** Claims the file of a package's member, where that may be a module too. */
  locateMember?(module: string, member: string, run: InlineRun): void;
}

export const action = (apply: Apply): InlineRule => ({ kind: 'action', apply });
export const computes = (apply: Apply): InlineRule => ({ kind: 'function', apply });
export const constant = (apply: Apply): InlineRule => ({ kind: 'value', apply });

/** A name that has a rule, or members, or both. */
export interface TableEntry {
  readonly name: string;
  readonly module: TableEntry | undefined;
  rule: InlineRule | undefined;
  members: Map<string, TableEntry> | undefined;
  isGuarded: boolean;
}

export class Table {
  private readonly entries = new Map<string, TableEntry>();

  constructor(...groups: readonly Modules[]) {
    for (const [modules, members] of groups.flatMap((group) => Object.entries(group))) {
      for (const [names, rule] of Object.entries(members)) {
        for (const module of modules.trim().split(/\s+/)) {
          for (const name of names.trim().split(/\s+/)) this.add(name === '()' ? module : `${module}.${name}`, rule);
        }
      }
    }
  }

  get(name: string): TableEntry | undefined {
    return this.entries.get(name);
  }

  member(module: string, name: string): TableEntry | undefined {
    return this.entries.get(module)?.members?.get(name);
  }

  /** An action, or a module that holds one. */
  isGuarded(name: string): boolean {
    return this.entries.get(name)?.isGuarded === true;
  }

  private add(name: string, rule: InlineRule): void {
    const entry = this.entryFor(name);
    entry.rule = rule;
    if (rule.kind !== 'action') return;
    entry.isGuarded = true;
    if (!name.startsWith('<')) for (let { module } = entry; module; module = module.module) module.isGuarded = true;
  }

  private entryFor(name: string): TableEntry {
    const known = this.entries.get(name);
    if (known) return known;
    const dot = name.lastIndexOf('.');
    const module = dot < 0 ? undefined : this.entryFor(name.slice(0, dot));
    const entry: TableEntry = { name, module, rule: undefined, members: undefined, isGuarded: false };
    this.entries.set(name, entry);
    if (module) module.members = (module.members ?? new Map()).set(name.slice(dot + 1), entry);
    return entry;
  }
}
