import type { Change, Entry, RefEntry } from '../store/entry.ts';
import type { CheckpointStore } from '../store/store.ts';
import { entriesOf, everythingIn, treeOf } from '../store/tree.ts';

export const OBJECT_ID = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

/** A workspace at one moment, with git's refs read from their files. */
export class Snapshot {
  readonly store: CheckpointStore;
  readonly hash: string;
  readonly #refs = new Map<string, Map<string, string>>();

  constructor(store: CheckpointStore, hash: string) {
    this.store = store;
    this.hash = hash;
  }

  entry(path: string): Entry | undefined {
    return this.store.entry(this.hash, path);
  }

  text(path: string): string {
    return this.store.textOf(this.entry(path)).trim();
  }

  /** What is now where a change was made. */
  stateOf({ path, git }: Pick<Change, 'path' | 'git'>): Entry | undefined {
    return git?.role === 'ref' ? this.ref(git.folder, path.slice(git.folder.length + 1)) : this.entry(path);
  }

  ref(folder: string, name: string): RefEntry | undefined {
    const value = this.refs(folder).get(name);
    return value === undefined ? undefined : { kind: 'ref', value };
  }

  /** A loose ref hides a packed one. */
  refs(folder: string): ReadonlyMap<string, string> {
    const known = this.#refs.get(folder);
    if (known) return known;
    const packed = this.text(`${folder}/packed-refs`).matchAll(/^([0-9a-f]{40,64}) (refs\/.+)$/gm);
    const refs = new Map([...packed].map(([, value = '', name = '']) => [name, value]));
    for (const name of refs.keys()) if (/\/\.|\0/.test(name)) refs.delete(name);
    for (const [name, entry] of everythingIn(this.store.objects, treeOf(this.entry(`${folder}/refs`)), 'refs/'))
      if (entry.kind === 'file' && !name.endsWith('.lock')) refs.set(name, this.store.textOf(entry).trim());
    this.#refs.set(folder, refs);
    return refs;
  }

  /** The branch that a HEAD file names. */
  branchOf(folder: string): string | undefined {
    return /^ref: (refs\/.+)/.exec(this.text(`${folder}/HEAD`))?.[1];
  }

  /** The folders that hold a HEAD: the git folder itself, and one for each linked worktree. */
  worktreesOf(folder: string): string[] {
    const names = entriesOf(this.store.objects, treeOf(this.entry(`${folder}/worktrees`))).keys();
    return [folder, ...[...names].map((name) => `${folder}/worktrees/${name}`)];
  }

  isGitFolder(folder: string): boolean {
    return ['HEAD', 'objects', 'refs'].every(
      (name) => (this.entry(`${folder}/${name}`)?.kind ?? 'skipped') !== 'skipped',
    );
  }
}
