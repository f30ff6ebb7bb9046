import { taintOf } from '../../words/taint.ts';
import { ANY, isNumber, TOKEN, type Word } from '../../words/word.ts';

/** A variable. A scalar has one element. */
export interface ShellVariable {
  readonly elements: readonly Word[];
  readonly exported?: boolean;
  /** Read-only or otherwise special: an assignment does not simply store its value. */
  readonly special?: boolean;
}

interface Change {
  readonly name: string;
  readonly before: ShellVariable | undefined;
  readonly replacedAt: number | undefined;
}

/** Kept with the variables, under a name that none can have. Its elements are the folders that the shell may be in. */
const CWD = '.';
const MOST_FOLDERS = 8;

/**
 * The shell's variables and working directory. Every change is journalled, so a subshell can be undone, and code that
 * may have been skipped can be joined with what held before it.
 */
export class ShellState {
  /** Rises with every change. */
  revision = 0;
  private readonly bindings = new Map<string, ShellVariable | undefined>();
  private readonly journal: Change[] = [];
  /** For each variable, the latest entry in the journal that certainly replaced its value. */
  private readonly replacedAt = new Map<string, number | undefined>();
  /** The rounds of loops that are under way, each with the variables whose earlier values it has used. */
  private readonly rounds: { readonly mark: number; readonly used: Set<string> }[] = [];

  constructor(
    cwd: string,
    private readonly inherited: (name: string) => Word,
  ) {
    this.bindings.set(CWD, { elements: [{ text: cwd }] });
  }

  get(name: string): ShellVariable | undefined {
    if (this.rounds.length > 0) {
      const replacedAt = this.replacedAt.get(name) ?? -1;
      for (const { mark, used } of this.rounds) if (replacedAt < mark) used.add(name);
    }
    return this.bindings.get(name);
  }

  /** What an assignment needs to know, which is no use of the value that it replaces. */
  attributesOf(name: string): Omit<ShellVariable, 'elements'> | undefined {
    return this.bindings.get(name);
  }

  elementsOf(name: string): readonly Word[] {
    return this.get(name)?.elements ?? [this.inherited(name)];
  }

  set(name: string, binding: ShellVariable | undefined): void {
    this.journal.push({ name, before: this.bindings.get(name), replacedAt: this.replacedAt.get(name) });
    this.replacedAt.set(name, this.journal.length - 1);
    this.bindings.set(name, binding);
    this.revision++;
  }

  get cwds(): string[] {
    return this.elementsOf(CWD).map(({ text }) => text);
  }

  set cwds(folders: readonly string[]) {
    this.set(CWD, folderBinding(folders));
  }

  /** After code that was not read, nothing that was set before it is certain. The directory is left as it is. */
  forget(): void {
    for (const name of [...this.bindings.keys()]) {
      const binding = this.get(name);
      if (name === CWD || !binding || binding.special) continue;
      this.set(name, { ...binding, elements: [{ text: ANY, source: `$${name}`, taint: taintOf(binding.elements) }] });
    }
  }

  mark(): number {
    return this.journal.length;
  }

  undo(mark: number): void {
    if (this.journal.length === mark) return;
    for (const { name, before, replacedAt } of this.journal.splice(mark).reverse()) {
      this.bindings.set(name, before);
      this.replacedAt.set(name, replacedAt);
    }
  }

  /** Anything since the mark may have been cut short. Gives the variables of which that leaves less known. */
  join(mark: number): string[] {
    if (this.journal.length === mark) return [];
    const history = new Map<string, Change[]>();
    for (const change of this.journal.slice(mark)) {
      if (!history.get(change.name)?.push(change)) history.set(change.name, [change]);
    }
    const widened: string[] = [];
    history.forEach((changes, name) => {
      const joined = this.joinBindings(name, [...changes.map(({ before }) => before), this.bindings.get(name)]);
      if (!same(joined, changes[0]?.before)) widened.push(name);
      this.set(name, joined);
      this.replacedAt.set(name, changes[0]?.replacedAt);
    });
    return widened;
  }

  /** Walks one round of a loop. A change is `carried` when the next round would use it, or hand it to a program. */
  round(walk: () => void): 'unchanged' | 'changed' | 'carried' {
    const [mark, used] = [this.mark(), new Set<string>()];
    this.rounds.push({ mark, used });
    try {
      walk();
    } finally {
      this.rounds.pop();
    }
    const widened = this.join(mark);
    const isCarried = (name: string) =>
      used.has(name) || this.attributesOf(name)?.exported || this.attributesOf(name)?.special;
    return widened.some(isCarried) ? 'carried' : widened.length > 0 ? 'changed' : 'unchanged';
  }

  private joinBindings(name: string, bindings: readonly (ShellVariable | undefined)[]): ShellVariable | undefined {
    if (bindings.every((binding) => same(binding, bindings[0]))) return bindings[0];
    const words = bindings.flatMap((binding) => binding?.elements ?? [this.inherited(name)]);
    if (name === CWD) return folderBinding(words.map(({ text }) => text));
    const isScalar = bindings.every((binding) => !binding || binding.elements.length === 1);
    const text = isScalar && words.every((word) => isNumber(word.text)) ? TOKEN : ANY;
    return {
      elements: [{ text, source: `$${name}`, taint: taintOf(words), splits: !isScalar }],
      exported: bindings.some((binding) => binding?.exported),
      special: bindings.some((binding) => binding?.special),
    };
  }
}

function folderBinding(folders: readonly string[]): ShellVariable {
  const distinct = [...new Set(folders)];
  const known = distinct.length > MOST_FOLDERS ? [...distinct.slice(0, MOST_FOLDERS - 1), ANY] : distinct;
  return { elements: [...new Set(known)].map((text) => ({ text })) };
}

function same(first: ShellVariable | undefined, second: ShellVariable | undefined): boolean {
  if (first === second) return true;
  if (!first || !second || !first.exported !== !second.exported || !first.special !== !second.special) return false;
  const isSame = ({ text, taint }: Word, other: Word | undefined): boolean =>
    text === other?.text && (taint === other.taint || JSON.stringify(taint) === JSON.stringify(other.taint));
  const { elements } = second;
  return first.elements.length === elements.length && first.elements.every((word, at) => isSame(word, elements[at]));
}
