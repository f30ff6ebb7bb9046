import type { FileChange } from '@shellgate/protocol';

interface Owned {
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
}

export type Saved = Owned &
  (
    | { readonly kind: 'file'; readonly hash: string }
    | { readonly kind: 'folder'; readonly hash: string }
    | { readonly kind: 'link'; readonly target: string }
  );

/** It was there, but its content was not saved. `version` differs once it has changed, where that is known. */
export interface Skipped {
  readonly kind: 'skipped';
  readonly why: 'ignored' | 'too large' | 'unreadable';
  readonly version?: string;
}

export type Entry = Saved | Skipped;

/** A folder's entries by name. A snapshot is the hash of the workspace's own tree. */
export type Tree = ReadonlyMap<string, Entry>;

export interface Trees {
  tree(hash: string): Tree;
}

export interface Difference {
  /** Relative to the workspace. */
  readonly path: string;
  readonly from: Entry | undefined;
  readonly to: Entry | undefined;
}

const EMPTY: Tree = new Map();

export function treeOf(trees: Trees, entry: Entry | undefined): Tree {
  return entry?.kind === 'folder' ? trees.tree(entry.hash) : EMPTY;
}

/** The differences between two snapshots, parents before their children. */
export function between(trees: Trees, from: string, to: string): Difference[] {
  return from === to ? [] : [...differences(trees, trees.tree(from), trees.tree(to), '')];
}

function* differences(trees: Trees, from: Tree, to: Tree, prefix: string): Generator<Difference> {
  for (const name of [...new Set([...from.keys(), ...to.keys()])].sort()) {
    const [a, b] = [from.get(name), to.get(name)];
    if (!isSame(a, b)) yield { path: prefix + name, from: a, to: b };
    const [inA, inB] = [a, b].map((entry) => (entry?.kind === 'folder' ? entry.hash : undefined));
    if (inA === inB || a?.kind === 'skipped' || b?.kind === 'skipped') continue;
    yield* differences(trees, treeOf(trees, a), treeOf(trees, b), `${prefix}${name}/`);
  }
}

export function entryIn(trees: Trees, snapshot: string, path: string): Entry | undefined {
  const [first = '', ...rest] = path.split('/');
  return rest.reduce((entry, name) => treeOf(trees, entry).get(name), trees.tree(snapshot).get(first));
}

/** Compares the entries themselves, not what a folder holds. */
export function isSame(a: Entry | undefined, b: Entry | undefined): boolean {
  return a === b || identityOf(a) === identityOf(b);
}

function identityOf(entry: Entry | undefined): string {
  if (!entry) return '';
  if (entry.kind === 'skipped') return `skipped ${entry.version}`;
  if (entry.kind === 'link') return `link ${entry.target}`;
  return `${entry.kind} ${entry.mode} ${entry.kind === 'file' ? entry.hash : ''}`;
}

/** Whether going back would restore something known and remove nothing that was never saved. */
export function isReversible({ from, to }: Difference): boolean {
  return from?.kind !== 'skipped' && (from !== undefined || to?.kind !== 'skipped');
}

/** A folder that came or went is listed only when nothing in it is. */
export function fileChanges(found: readonly Difference[]): FileChange[] {
  return found
    .filter(({ path, from, to }, index) => (from && to) || !found[index + 1]?.path.startsWith(`${path}/`))
    .map(({ path, from, to }) => ({ path, change: from && to ? 'modified' : from ? 'deleted' : 'added' }));
}
