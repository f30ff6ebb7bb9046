import type { Stats } from 'node:fs';
import { isRebuildable } from '@shellgate/analyzer';
import { attempt, entryAt, type Stamp, stampOf } from '@shellgate/protocol/plain';
import { IgnoreRules } from '../../git/ignore-rules.ts';
import { readSmallFile } from '../../paths.ts';
import { OUTER_GIT } from '../git/places.ts';
import { namesIn, onDisk } from '../names.ts';
import { type Entry, fileIn } from '../store/entry.ts';
import { entriesOf, type Trees, treeOf, updated } from '../store/tree.ts';
import { DEPENDENCY_FOLDERS } from './dependencies.ts';

/** A file on its way back. It exists for a moment, or until an undo that was killed is repeated. */
export const DRAFT_NAME = '.shellgate-restoring';

/** What the last scan learned about one path, so that the next need not learn it again. */
export class KnownPath {
  readonly name: string;
  /** Absolute. */
  readonly path: string;
  readonly onDisk: string | Buffer;
  readonly parent: KnownPath | undefined;
  /** By its name alone. */
  readonly looksRebuildable: boolean;
  entry: Entry | undefined;
  stamp: Stamp | undefined;
  children: KnownPath[] | undefined;
  /** A child of the root that lies elsewhere. */
  annex: KnownPath | undefined;
  isRepository = false;
  /** What the entry says of a file that has a copy, where a scan reads it quickly. Otherwise the time is NaN. */
  savedCtime = Number.NaN;
  savedIno = Number.NaN;
  savedSize = Number.NaN;
  /** Its place on the prefetcher's list. */
  slot = -1;
  #hasRules = false;
  #changed: Set<KnownPath> | undefined;
  #rules: IgnoreRules | undefined;
  #ignored: { readonly by: IgnoreRules | undefined; readonly asFolder: boolean; readonly is: boolean } | undefined;

  constructor(name: string, path: string, parent?: KnownPath, entry?: Entry) {
    this.name = name;
    this.path = path;
    this.onDisk = onDisk(path);
    this.parent = parent;
    this.#take(entry);
    this.looksRebuildable = DEPENDENCY_FOLDERS.has(name) || isRebuildable(name);
  }

  /** Its path in a snapshot. */
  get key(): string {
    return this.parent?.parent ? `${this.parent.key}/${this.name}` : this.name;
  }

  set(entry: Entry | undefined): void {
    if (entry?.kind !== 'folder') this.children = this.#changed = undefined;
    this.#take(entry);
    for (let known: KnownPath = this; known.parent; known = known.parent) {
      known.parent.#changed ??= new Set();
      known.parent.#changed.add(known);
    }
  }

  #take(entry: Entry | undefined): void {
    const file = fileIn(entry);
    this.entry = entry;
    this.savedCtime = (file?.hash && file.ctime) || Number.NaN;
    this.savedIno = file?.ino ?? Number.NaN;
    this.savedSize = file?.size ?? Number.NaN;
  }

  /** Stores the trees of the folders in which something has changed. */
  async commit(trees: Trees, breathe: () => Promise<void> | undefined): Promise<void> {
    if (this.entry?.kind !== 'folder' || !this.#changed) return;
    for (const child of this.#changed) if (child.#changed) await child.commit(trees, breathe);
    const edits = [...this.#changed].map(({ name, entry }): [string, Entry | undefined] => [name, entry]);
    this.entry = { ...this.entry, hash: updated(trees, this.entry.hash, edits) };
    this.#changed = undefined;
    await breathe();
  }

  /** Gives `undefined` for a folder that cannot be read. */
  relist(stats: Stats, trees: Trees | undefined): KnownPath[] | undefined {
    const child = (name: string, entry?: Entry) => new KnownPath(name, [this.path, name].join('/'), this, entry);
    const stored = trees && !this.children ? [...entriesOf(trees, treeOf(this.entry))] : [];
    const earlier = this.children ?? stored.flatMap(([name, entry]) => (name === OUTER_GIT ? [] : child(name, entry)));
    const known = new Map(earlier.map((one) => [one.name, one]));
    // Without the right to search it, every entry would seem to be gone.
    const stamp = stampOf(stats);
    const names = entryAt(onDisk(`${this.path}/.`)) && attempt(() => namesIn(this.path));
    if (!names) return undefined;
    this.stamp = stamp;
    this.children = names.filter((name) => name !== DRAFT_NAME).map((name) => known.get(name) ?? child(name));
    for (const name of names) known.delete(name);
    for (const gone of known.values()) gone.set(undefined);
    this.isRepository = names.includes('.git');
    this.#hasRules = names.includes('.gitignore');
    return this.children;
  }

  /** The same object as last time while the rules are the same, so that their verdicts can be remembered. */
  rulesInside(parent: IgnoreRules | undefined): IgnoreRules | undefined {
    if (!this.#hasRules) return parent;
    const text = readSmallFile(`${this.path}/.gitignore`);
    if (this.#rules?.text !== text || this.#rules.parent !== parent)
      this.#rules = new IgnoreRules(this.path, text, parent);
    return this.#rules;
  }

  isIgnored(rules: IgnoreRules | undefined, isFolder: boolean): boolean {
    if (!this.#ignored || this.#ignored.by !== rules || this.#ignored.asFolder !== isFolder)
      this.#ignored = { by: rules, asFolder: isFolder, is: rules?.ignores(this.path, isFolder) ?? false };
    return this.#ignored.is;
  }

  *files(): Generator<KnownPath> {
    if (this.entry?.kind === 'file') yield this;
    for (const child of this.children ?? []) yield* child.files();
    if (this.annex) yield* this.annex.files();
  }
}
