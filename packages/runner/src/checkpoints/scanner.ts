import { fstatSync, readlinkSync, type Stats } from 'node:fs';
import { pacer } from '../pace.ts';
import { entryAt } from '../paths.ts';
import { isCurrent, stampOf } from '../stamp.ts';
import type { IgnoreRules } from './ignore-rules.ts';
import { KnownPath } from './known-path.ts';
import { withoutLinks } from './no-links.ts';
import type { Objects } from './objects.ts';
import type { Scope } from './scope.ts';
import { type Entry, type Saved, type Skipped, type Tree, treeOf } from './tree.ts';

const IGNORED: Skipped = { kind: 'skipped', why: 'ignored' };
const UNREADABLE: Skipped = { kind: 'skipped', why: 'unreadable' };

export interface Scan {
  readonly scope: Scope;
  /** Whatever these snapshots hold is saved again, even if it is ignored by now. */
  readonly bases: readonly string[];
  readonly maxFileBytes: number;
  /** What is left of the size that one snapshot may have. */
  room: number;
}

interface Surroundings {
  readonly rules: IgnoreRules | undefined;
  readonly allIgnored: boolean;
  readonly bases: () => Tree[];
}

/** Saves a workspace. Only what has changed since the last scan is read; the rest costs one `lstat` each. */
export class Scanner {
  readonly #objects: Objects;
  readonly #root: KnownPath;
  readonly #breathe = pacer();

  constructor(workspace: string, objects: Objects) {
    this.#objects = objects;
    this.#root = new KnownPath('', workspace);
  }

  async snapshot(scan: Scan): Promise<string> {
    this.#objects.refresh();
    const stats = entryAt(this.#root.path);
    const bases = () => scan.bases.map((hash) => this.#objects.tree(hash));
    const entry =
      stats && (await this.#folder(this.#root, stats, { rules: undefined, allIgnored: false, bases }, scan));
    if (entry?.kind !== 'folder') throw new Error(`${this.#root.path} cannot be read`);
    return entry.hash;
  }

  async #folder(folder: KnownPath, stats: Stats, around: Surroundings, scan: Scan): Promise<Entry> {
    let unchanged = folder.saved?.kind === 'folder' && isCurrent(folder.stamp, stats) ? folder.saved : undefined;
    // Should this scan fail half-way, the next must not trust what is remembered.
    folder.saved = undefined;
    const children = unchanged ? folder.children : folder.relist(stats);
    if (!children) return skipped('unreadable', stats);
    const inside = { ...around, rules: around.allIgnored ? undefined : folder.rulesInside(around.rules) };
    for (const child of children) {
      const found = this.#entry(child, inside, scan);
      const entry = found instanceof Promise ? await found : found;
      if (entry !== child.listed) unchanged = undefined;
      child.listed = entry;
      const pause = this.#breathe();
      if (pause) await pause;
    }
    if (unchanged && this.#objects.has(unchanged.hash)) folder.saved = unchanged;
    const tree = () => new Map(children.flatMap(({ name, listed }) => (listed ? [[name, listed] as const] : [])));
    folder.saved ??= { kind: 'folder', hash: this.#objects.putTree(tree()), ...ownership(stats) };
    return folder.saved;
  }

  #entry(known: KnownPath, { rules, allIgnored, bases }: Surroundings, scan: Scan): Entry | undefined | Promise<Entry> {
    const stats = entryAt(known.path);
    // A name that is not UTF-8 cannot be looked up again.
    if (!stats) return known.name.includes('\uFFFD') ? UNREADABLE : undefined;
    const isFolder = stats.isDirectory();
    const ignored = allIgnored || known.isIgnored(rules, isFolder);
    if (ignored && !wasSaved(known.name, bases()) && !scan.scope.takesIn(known.path, isFolder)) return IGNORED;
    if (isFolder) {
      const inner = () => bases().map((tree) => treeOf(this.#objects, tree.get(known.name)));
      return this.#folder(known, stats, { rules, allIgnored: ignored, bases: inner }, scan);
    }
    if (!stats.isFile() && !stats.isSymbolicLink()) return IGNORED;
    if (stats.size > Math.min(scan.maxFileBytes, scan.room)) return skipped('too large', stats);
    scan.room -= stats.size;
    const { saved } = known;
    if (saved && isCurrent(known.stamp, stats) && (saved.kind === 'link' || this.#objects.has(saved.hash)))
      return saved;
    return this.#save(known, stats);
  }

  async #save(known: KnownPath, stats: Stats): Promise<Entry> {
    Object.assign(known, { stamp: stampOf(stats), saved: undefined, children: undefined });
    try {
      known.saved = await this.#read(known.path, stats);
    } catch (error) {
      // Trouble with the store, such as a full disk, is no reason to go without this file.
      if ((error as NodeJS.ErrnoException).path !== known.path) throw error;
    }
    return known.saved ?? skipped('unreadable', stats);
  }

  async #read(path: string, stats: Stats): Promise<Saved | undefined> {
    if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(path), ...ownership(stats) };
    const hash = await withoutLinks(path, (file) =>
      fstatSync(file).isFile() ? this.#objects.putFile(file, stats.size) : undefined,
    );
    return hash === undefined ? undefined : { kind: 'file', hash, ...ownership(stats) };
  }
}

function wasSaved(name: string, bases: readonly Tree[]): boolean {
  return bases.some((tree) => (tree.get(name)?.kind ?? 'skipped') !== 'skipped');
}

function ownership({ mode, uid, gid }: Stats) {
  return { mode: mode & 0o7777, uid, gid };
}

function skipped(why: Skipped['why'], { size, ctimeMs }: Stats): Skipped {
  return { kind: 'skipped', why, version: `${size}:${ctimeMs}` };
}
