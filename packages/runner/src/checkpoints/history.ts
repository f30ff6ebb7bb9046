import type { RunCheckpoint } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import type { RunnerHost } from '../host.ts';
import { entryAt } from '../paths.ts';
import { type ObservedWrites, wroteNothing } from './changes/authorship.ts';
import { completed, heldVersions } from './changes/completion.ts';
import { labelOf, summaryOf } from './changes/summary.ts';
import { rebuildableNote, unsavedNote } from './coverage.ts';
import { isInGitFolder } from './git/places.ts';
import { Snapshot } from './git/refs.ts';
import { onDisk, parentsOf, printable } from './names.ts';
import type { Undone, UndoOptions } from './port.ts';
import { destroys, type Reach } from './reach.ts';
import type { KnownPath } from './scan/known-path.ts';
import { narrowedTo } from './scan/narrowing.ts';
import type { SaveOptions } from './scan/saver.ts';
import { Snapshots } from './scan/snapshots.ts';
import { databaseOf, isDatabaseFile, withJournals } from './sqlite.ts';
import { type FileEntry, fileIn } from './store/entry.ts';
import { lapsedAt, lease } from './store/lease.ts';
import { type CheckpointOrigin, type CheckpointRecord, emptyId, isOpen, newRecord } from './store/records.ts';
import { Retention } from './store/retention.ts';
import { CheckpointStore } from './store/store.ts';
import { targetsOf, undo } from './undo/undo.ts';

/** A step that somebody else runs may never be reported as ended. */
const LONGEST_STEP_MS = 3_600_000;
const MAX_REMEMBERED_CONTENTS = 10_000;
const CLOCK_TICK_MS = 20;
const MAX_LISTED = 1000;

export interface OpenOptions extends CheckpointOrigin, Pick<SaveOptions, 'reach' | 'guarded' | 'onCopied'> {
  readonly notCovered: readonly string[];
  /** Absent when somebody else runs the command. */
  readonly ownRun?: { readonly approved: boolean };
  readonly background?: true;
}

export interface Opened {
  readonly id: string;
  /** What the sandbox must keep the command from changing. */
  readonly unsaved: string[];
  readonly notCovered: string[];
}

/** One workspace's checkpoints. Its operations take turns. */
export class History {
  readonly store: CheckpointStore;
  readonly #host: RunnerHost;
  readonly #workspace: string;
  readonly #snapshots: Snapshots;
  readonly #retention: Retention;
  readonly #leases = new Map<string, () => void>();
  readonly #observedWrites = new Map<string, ObservedWrites>();
  readonly #madeHere = new Set<string>();

  constructor(host: RunnerHost, workspace: string, folder: string) {
    this.#host = host;
    this.#workspace = workspace;
    this.store = new CheckpointStore(folder, workspace);
    this.#snapshots = new Snapshots(host, workspace, this.store);
    this.#retention = new Retention(this.store, host.settings.checkpoints);
  }

  create(name: string, caller: string | undefined): Promise<CheckpointRecord> {
    return this.#inTurn(async () => {
      const outerGit = this.#snapshots.outerGit();
      const record = newRecord({ kind: 'named', workspace: this.#workspace, name, caller, outerGit, notCovered: [] });
      const reach = { named: [], roams: true };
      const { snapshot, unsaved, rebuildable } = await this.#snapshots.take({ holder: record.id, reach, outerGit });
      const notCovered = [
        ...rebuildableNote(rebuildable, reach),
        ...unsavedNote(unsaved.map(({ key }) => labelOf({ path: key }))),
      ];
      const saved = this.store.records.save({ ...record, before: snapshot.hash, notCovered });
      await this.#retention.enforce();
      return saved;
    });
  }

  begin({ guarded, onCopied, ownRun, ...fields }: OpenOptions): Promise<Opened> {
    return this.#inTurn(async () => {
      const { reach } = fields;
      const outerGit = this.#snapshots.outerGit();
      const record = newRecord({ ...fields, kind: 'run', workspace: this.#workspace, outerGit });
      const { id } = record;
      const startedAt = Date.now();
      const { snapshot, unsaved, rebuildable } = await this.#snapshots.take({
        holder: id,
        reach,
        guarded,
        outerGit,
        onCopied,
      });
      const named = new Set(unsaved.filter(({ path }) => destroys(reach, path)));
      if (ownRun && !ownRun.approved && !guarded && named.size > 0) {
        await this.store.held.release(id);
        throw new Error(`it names ${unsavedNote([...named].map(({ key }) => printable(key)))} Send it again.`);
      }
      const isAtRisk = (file: KnownPath) =>
        guarded ? ownRun?.approved && named.has(file) : mayReach(reach) || named.has(file);
      const notes = unsavedNote(unsaved.filter(isAtRisk).map(({ key }) => labelOf({ path: key })));
      if (ownRun) this.#leases.set(id, lease(this.store.records.leaseOf(id)));
      const notCovered = [...notes, ...record.notCovered, ...rebuildableNote(rebuildable, reach)];
      this.store.records.save({ ...record, before: snapshot.hash, startedAt, notCovered });
      return { id, notCovered, unsaved: [...new Set(unsaved.filter((file) => !isAtRisk(file)).flatMap(locksFor))] };
    });
  }

  /** Works out what the run changed. For one that has ended already, it gives the same answer again. */
  end(id: string, endedAt = Date.now()): Promise<RunCheckpoint> {
    const ending = this.#inTurn(async () => {
      const record = this.store.records.get(id);
      if (!record) return { id: emptyId(id), changes: [], total: 0, notCovered: [] };
      return this.#resultOf(isOpen(record) ? await this.#complete(record, endedAt) : record);
    });
    return ending.finally(() => {
      this.#leases.get(id)?.();
      this.#leases.delete(id);
      this.#observedWrites.delete(id);
    });
  }

  setObservedWrites(id: string, observedWrites: ObservedWrites): void {
    this.#observedWrites.set(id, observedWrites);
  }

  restore(id: string, request: UndoOptions): Promise<Undone> {
    return this.#inTurn(async () => {
      const { records } = this.store;
      for (const record of targetsOf(id, records.all(), request).filter(isOpen)) {
        if (entryAt(records.leaseOf(record.id)) && !record.background)
          throw new GateError('conflict', 'It has not ended yet. Wait for it, or cancel it');
        await this.#complete(record, undefined);
      }
      const undone = await undo(id, request, {
        host: this.#host,
        workspace: this.#workspace,
        store: this.store,
        snapshots: this.#snapshots,
      });
      await this.#retention.enforce();
      return undone;
    });
  }

  /** Completes the runs whose service was killed. */
  async recover(): Promise<void> {
    if (this.#cutOff().length > 0) await this.#inTurn(async () => undefined);
  }

  purge(): Promise<number> {
    return this.#inTurn(() => this.#retention.purge());
  }

  close(): void {
    this.#snapshots.close();
  }

  #cutOff(): [record: CheckpointRecord, endedAt: number | undefined][] {
    const { records } = this.store;
    return records.all().flatMap((record): [CheckpointRecord, number | undefined][] => {
      if (!isOpen(record)) return [];
      const lease = records.leaseOf(record.id);
      const isOver = entryAt(lease)
        ? lapsedAt(lease) !== undefined
        : Date.now() - (record.startedAt ?? 0) > LONGEST_STEP_MS;
      return isOver ? [[record, lapsedAt(lease)]] : [];
    });
  }

  async #complete(open: CheckpointRecord, endedAt: number | undefined): Promise<CheckpointRecord> {
    const observedWrites = this.#observedWrites.get(open.id);
    const { store } = this;
    const before = new Snapshot(store, open.before ?? '');
    const after = wroteNothing(observedWrites) ? before : await this.#snapshotAfter(open, before, observedWrites);
    const span = { location: open, before, after };
    const { record, changes } = await completed({ ...open, endedAt }, span, {
      host: this.#host,
      observedWrites,
      madeHere: this.#madeHere,
    });
    const needed = heldVersions(changes, store);
    const isEmpty = changes.every(({ guard }) => guard) && !record.destroyed;
    if (isEmpty) store.records.remove(record.id);
    const done = isEmpty
      ? { ...record, id: emptyId(record.id) }
      : store.records.save({ ...record, endedAt: endedAt ?? Date.now(), changes: store.objects.putJson(changes) });
    store.records.endLease(record.id);
    await store.held.release(record.id, (version) => needed.has(version));
    if (this.#madeHere.size > MAX_REMEMBERED_CONTENTS) this.#madeHere.clear();
    for (const { to, unsure } of changes) if (to?.kind === 'file' && to.hash && !unsure) this.#madeHere.add(to.hash);
    await this.#retention.enforce();
    return done;
  }

  async #snapshotAfter(open: CheckpointRecord, before: Snapshot, observedWrites?: ObservedWrites): Promise<Snapshot> {
    const wasLinked = (path: string) => fileIn(before.entry(path.slice(this.#workspace.length + 1)))?.linked === true;
    const { snapshot } = await this.#snapshots.take({
      reach: open.reach ?? { named: [] },
      outerGit: open.outerGit,
      isAfterwards: true,
      only: observedWrites?.isComplete
        ? narrowedTo(observedWrites.touched, open.outerGit?.commonFolder, wasLinked)
        : undefined,
      keepsInView: (path) => (before.entry(path)?.kind ?? 'skipped') !== 'skipped',
      // Only its content tells whether a large file has changed, now or later.
      alsoCopies: ({ key, entry }) => isWrittenSince(before, key, fileIn(entry), open.startedAt ?? 0),
    });
    return snapshot;
  }

  #resultOf(record: CheckpointRecord): RunCheckpoint {
    const { id, notCovered, destroyed } = record;
    const changes = this.store.changesOf(record) ?? [];
    const unsure = summaryOf(changes.filter((change) => change.unsure));
    const paths = [...unsure.changes, ...(unsure.git ?? [])].map(({ path }) => path).slice(0, MAX_LISTED);
    return {
      id,
      ...summaryOf(changes),
      notCovered: [...notCovered],
      ...(paths.length > 0 && { unsure: paths }),
      ...(destroyed && { destroyed }),
    };
  }

  #inTurn<Result>(operation: () => Promise<Result>): Promise<Result> {
    return this.store.inTurn(async () => {
      for (const [record, endedAt] of this.#cutOff().reverse()) await this.#complete(record, endedAt);
      return operation();
    });
  }
}

function mayReach({ roams, git, named }: Reach): boolean {
  return Boolean(roams || git) || named.some(({ recursive }) => recursive);
}

function isWrittenSince(before: Snapshot, path: string, file: FileEntry | undefined, startedAt: number): boolean {
  const earlier = fileIn(before.entry(path));
  if (earlier?.hash && earlier.size === file?.size) return true;
  return !isInGitFolder(path) && file?.mtime !== earlier?.mtime && (file?.mtime ?? 0) >= startedAt - CLOCK_TICK_MS;
}

/** A database is changed through its journals too. The sandbox knows only names that are text. */
function locksFor({ path }: KnownPath): string[] {
  const nearest = [path, ...parentsOf(path)].find((one) => onDisk(one) === one) ?? path;
  return nearest === path && isDatabaseFile(databaseOf(path)) ? withJournals(databaseOf(path)) : [nearest];
}
