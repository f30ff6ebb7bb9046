import { readlinkSync, type Stats } from 'node:fs';
import { attempt, entryAt, isCurrent, probe, stampOf } from '@shellgate/protocol/plain';
import type { IgnoreRules } from '../../git/ignore-rules.ts';
import { pacer } from '../../pace.ts';
import { OUTER_GIT } from '../git/places.ts';
import { nameFrom, namesIn } from '../names.ts';
import { type FileEntry, fileIn, type Owned, type Skipped, SMALL_FILE_BYTES } from '../store/entry.ts';
import { entryIn, type Trees, treeOf } from '../store/tree.ts';
import { DataFinder, isData, MAY_HOLD_RESULTS } from './data-finder.ts';
import { DEPENDENCY_FOLDERS } from './dependencies.ts';
import { KnownPath } from './known-path.ts';
import { StatPrefetcher } from './stat-prefetcher.ts';

const ENTRIES_PER_BREATH = 256;

/** Whether to look at a path: `all` takes in everything below it too. */
export type Narrowing = (path: string) => boolean | 'all';

export interface ScanScope {
  /** Whether to look at something although it could be rebuilt. */
  takesIn(known: KnownPath, isFolder: boolean): boolean;
  /** Narrows the scan to the paths that pass. The others stay as they were last seen. */
  readonly only?: Narrowing;
  /** Git's folder, where it lies outside the workspace. */
  readonly outerGit?: string;
}

export interface ScanResult {
  /** Files of which there is no copy. */
  readonly pending: KnownPath[];
  readonly unreadable: KnownPath[];
  readonly rebuildable: KnownPath[];
  /** The size of all files. */
  bytes: number;
}

interface FolderContext {
  /** The rules end at an ignored folder: `data/out` is no build output. */
  readonly rules: IgnoreRules | undefined;
  readonly place: 'work' | 'rebuildable' | 'git' | 'git-objects';
  /** In build output: the files that no build would bring back, and the folders that lead to them. */
  readonly data?: ReadonlySet<string>;
}

const inside = (place: FolderContext['place']): FolderContext => ({ rules: undefined, place });

/** Finds what has changed in a workspace since the last scan, at one `lstat` for each entry. It reads no file. */
export class WorkspaceScanner {
  readonly root: KnownPath;
  readonly #trees: Trees | undefined;
  readonly #breathe = pacer();
  readonly #prefetcher = new StatPrefetcher();
  readonly #dataFinder = new DataFinder();
  #isPrefetched = false;

  /** `latest` is a snapshot to start from. */
  constructor(workspace: string, trees?: Trees, latest = '') {
    this.#trees = trees;
    this.root = new KnownPath('', workspace, undefined, { kind: 'folder', hash: latest, mode: 0, uid: 0, gid: 0 });
  }

  async scan(scope: ScanScope): Promise<ScanResult> {
    const { root } = this;
    const found: ScanResult = { pending: [], unreadable: [], rebuildable: [], bytes: 0 };
    this.#isPrefetched = !scope.only;
    if (this.#isPrefetched) this.#prefetcher.start();
    const stats = entryAt(root.onDisk);
    if (!stats?.isDirectory() || !(await this.#folder(root, stats, inside('work'), scope, found)))
      throw new Error(`${root.path} cannot be read`);
    if (this.#isPrefetched) this.#prefetcher.review(() => root.files());
    if (scope.only && scope.only(scope.outerGit ?? '') !== 'all') return found;
    if (root.annex?.path !== (scope.outerGit ?? '')) {
      const stored = this.#trees && entryIn(this.#trees, treeOf(root.entry), OUTER_GIT);
      root.annex = new KnownPath(OUTER_GIT, scope.outerGit ?? '', root, stored);
    }
    await this.#visit(root.annex, inside('git'), { ...scope, only: undefined }, found);
    return found;
  }

  close(): void {
    this.#prefetcher.dismiss();
  }

  /** Stores what the scans have found, and gives the snapshot. */
  async commit(trees: Trees): Promise<string> {
    await this.root.commit(trees, this.#breathe);
    return treeOf(this.root.entry);
  }

  async #folder(
    folder: KnownPath,
    stats: Stats,
    around: FolderContext,
    scope: ScanScope,
    found: ScanResult,
  ): Promise<boolean> {
    const { entry } = folder;
    if (entry?.kind !== 'folder' || entry.ino !== stats.ino || !isOwnedAs(entry, stats))
      folder.set({ kind: 'folder', hash: treeOf(entry), ino: stats.ino, ...ownership(stats) });
    const isListed = folder.children !== undefined && isCurrent(folder.stamp, stats);
    const children = isListed ? folder.children : folder.relist(stats, this.#trees);
    if (!children) {
      if (folder.parent) skip(folder, 'unreadable', stats, found);
      return false;
    }
    const here = contextIn(folder, around);
    // Git never changes an object, so only its folder need be watched.
    const isSettled = isListed && here.place === 'git-objects';
    const mayTrust = this.#isPrefetched && here.place !== 'rebuildable';
    let count = 0;
    for (const child of children) {
      const isSaved = mayTrust && child.savedCtime > 0 && !child.looksRebuildable;
      const extent = scope.only?.(child.path) ?? true;
      if (isSaved && (isSettled || this.#prefetcher.vouchesFor(child) || isAsSaved(child)))
        found.bytes += child.savedSize;
      else if (extent) {
        const deeper = this.#visit(child, here, extent === 'all' ? { ...scope, only: undefined } : scope, found);
        if (deeper) await deeper;
      }
      if (++count % ENTRIES_PER_BREATH === 0) await this.#breathe();
    }
    const pause = this.#breathe();
    if (pause) await pause;
    return true;
  }

  #visit(known: KnownPath, around: FolderContext, scope: ScanScope, found: ScanResult): Promise<boolean> | undefined {
    const stats = probe(known.onDisk);
    if (stats === null) return skip(known, 'unreadable', undefined, found);
    if (!stats) return known.entry && void known.set(undefined);
    const isFolder = stats.isDirectory();
    if (known.looksRebuildable && isOutput(known, isFolder, around)) return this.#output(known, scope, found, isFolder);
    if (around.place === 'rebuildable' && !around.data?.has(known.path)) {
      const isTooDear = !isFolder && stats.size > SMALL_FILE_BYTES;
      if (isTooDear || !scope.takesIn(known, isFolder)) {
        found.rebuildable.push(known);
        return skip(known, 'ignored', stats, found);
      }
    }
    if (isFolder) return this.#folder(known, stats, around, scope, found);
    if (stats.isFile()) return note(known, refreshed(known, stats, around), found);
    const target = stats.isSymbolicLink() && attempt(() => nameFrom(readlinkSync(known.onDisk, 'buffer')));
    if (!target) return skip(known, 'ignored', stats, found);
    if (known.entry?.kind !== 'link' || known.entry.target !== target)
      known.set({ kind: 'link', target, ...ownership(stats) });
    return undefined;
  }

  /** The top of what can be rebuilt. */
  async #output(known: KnownPath, scope: ScanScope, found: ScanResult, isFolder: boolean): Promise<boolean> {
    const data = isFolder && MAY_HOLD_RESULTS.test(known.name) ? await this.#dataFinder.pathsIn(known.path) : undefined;
    return (await this.#visit(known, { ...inside('rebuildable'), data }, scope, found)) ?? true;
  }
}

function isAsSaved(file: KnownPath): boolean {
  const stats = entryAt(file.onDisk);
  return stats?.ctimeMs === file.savedCtime && stats.ino === file.savedIno && stats.size === file.savedSize;
}

function contextIn(folder: KnownPath, around: FolderContext): FolderContext {
  if (around.place === 'git' && folder.name === 'objects' && !/\/refs\//.test(folder.key)) return inside('git-objects');
  if (folder.name === '.git') return inside('git');
  if (around.place !== 'work') return around;
  const startsAfresh = folder.isRepository || (folder.parent && folder.isIgnored(around.rules, true));
  const rules = folder.rulesInside(startsAfresh ? undefined : around.rules);
  return rules === around.rules ? around : { rules, place: 'work' };
}

/** For what has the name of a dependency, a cache or build output: whether it is that. */
function isOutput(known: KnownPath, isFolder: boolean, { rules, place }: FolderContext): boolean {
  if (place !== 'work') return false;
  if (isFolder && DEPENDENCY_FOLDERS.has(known.name)) return true;
  if (!known.isIgnored(rules, isFolder)) return false;
  const names = isFolder && MAY_HOLD_RESULTS.test(known.name) ? attempt(() => namesIn(known.path)) : undefined;
  return !names?.some((name) => name === '.git' || isData(name));
}

function refreshed(known: KnownPath, stats: Stats, { place }: FolderContext): FileEntry {
  const { size, ino, ctimeMs } = stats;
  const earlier = fileIn(known.entry);
  const mtime = place === 'git-objects' ? 0 : Math.round(stats.mtimeMs);
  if (earlier?.ctime === ctimeMs && earlier.ino === ino && earlier.size === size) return earlier;
  const [ctime, linked] = [stampOf(stats)?.ctimeMs, stats.nlink > 1 || undefined];
  const file = { kind: 'file', size, mtime, ino, ctime, linked, ...ownership(stats) } as const;
  known.set(file);
  return file;
}

function note(known: KnownPath, file: FileEntry, found: ScanResult): undefined {
  found.bytes += file.size;
  if (!file.hash) found.pending.push(known);
}

function skip(known: KnownPath, why: Skipped['why'], stats: Stats | undefined, found: ScanResult): undefined {
  const { entry } = known;
  if (entry?.kind !== 'skipped' || entry.why !== why || entry.ino !== stats?.ino)
    known.set({ kind: 'skipped', why, ino: stats?.ino });
  if (why === 'unreadable') found.unreadable.push(known);
}

function ownership({ mode, uid, gid }: Stats): Owned {
  return { mode: mode & 0o7777, uid, gid };
}

function isOwnedAs({ mode, uid, gid }: Owned, stats: Stats): boolean {
  return mode === (stats.mode & 0o7777) && uid === stats.uid && gid === stats.gid;
}
