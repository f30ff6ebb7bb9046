import { taintOf } from '../../words/taint.ts';
import { ANY, isNumber, TOKEN, type Word } from '../../words/word.ts';

/** A variable. A scalar has one element. */
export interface ShellVariable {
  readonly elements: readonly Word[];
  readonly exported?: boolean;
  /** Read-only or otherwise special: an assignment does not simply store its value. */
  readonly special?: boolean;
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
  private readonly journal: (readonly [name: string, before: ShellVariable | undefined])[] = [];

  constructor(
    cwd: string,
    private readonly inherited: (name: string) => Word,
  ) {
    this.bindings.set(CWD, { elements: [{ text: cwd }] });
  }

  get(name: string): ShellVariable | undefined {
    return this.bindings.get(name);
  }

  elementsOf(name: string): readonly Word[] {
    return this.get(name)?.elements ?? [this.inherited(name)];
  }

  set(name: string, binding: ShellVariable | undefined): void {
    this.journal.push([name, this.get(name)]);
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
    for (const [name, binding] of [...this.bindings]) {
      if (name === CWD || !binding || binding.special) continue;
      this.set(name, { ...binding, elements: [{ text: ANY, source: `$${name}`, taint: taintOf(binding.elements) }] });
    }
  }

  mark(): number {
    return this.journal.length;
  }

  undo(mark: number): void {
    if (this.journal.length === mark) return;
    for (const [name, before] of this.journal.splice(mark).reverse()) this.bindings.set(name, before);
  }

  /** Anything since the mark may have been cut short. True when that leaves less known than before it. */
  join(mark: number): boolean {
    if (this.journal.length === mark) return false;
    const history = new Map<string, (ShellVariable | undefined)[]>();
    for (const [name, before] of this.journal.slice(mark)) {
      if (!history.get(name)?.push(before)) history.set(name, [before]);
    }
    let widened = false;
    for (const [name, [first, ...later]] of history) {
      const joined = this.joinBindings(name, [first, ...later, this.get(name)]);
      widened ||= !same(joined, first);
      this.set(name, joined);
    }
    return widened;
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
