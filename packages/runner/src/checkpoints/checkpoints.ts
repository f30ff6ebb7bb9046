import { readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Checkpoint, CheckpointDiff, RunCheckpoint } from '@shellgate/protocol';
import { attempt, GateError } from '@shellgate/protocol/plain';
import { workspaceKey } from '../access/caches.ts';
import type { RunnerHost } from '../host.ts';
import { entryAt } from '../paths.ts';
import type { ObservedWrites } from './changes/authorship.ts';
import { notCoveredBy, unsavedNote } from './coverage.ts';
import { diffOf } from './diff.ts';
import { forecastRebuildable, forecastUnsaved } from './forecast.ts';
import { History, type Opened, type OpenOptions } from './history.ts';
import type { CheckpointStep, CheckpointsPort, ProgressOptions, Secrecy, Undone, UndoOptions } from './port.ts';
import { reachOf } from './reach.ts';
import { MIB } from './store/limits.ts';
import { type CheckpointRecord, CheckpointRecords, describeId, emptyId, isOpen, undosAmong } from './store/records.ts';
import { isExpired } from './store/retention.ts';
import { workspaceOf } from './store/store.ts';

const PROGRESS_MS = 1000;
const MAX_COMMAND_LENGTH = 500;

export type RunOptions = ProgressOptions & Pick<OpenOptions, 'ownRun' | 'guarded' | 'background'>;

/** Copies of workspaces, kept in the state folder. Taking one changes no file in the workspace, and needs no git. */
export class Checkpoints implements CheckpointsPort {
  readonly #host: RunnerHost;
  readonly #folder: string;
  readonly #histories = new Map<string, History>();
  readonly #ending = new Set<Promise<unknown>>();

  constructor(host: RunnerHost) {
    this.#host = host;
    this.#folder = join(host.stateFolder, 'checkpoints');
  }

  /** Removes what is left of workspaces that nobody has used for as long as checkpoints are kept. */
  async dropAbandoned(): Promise<void> {
    for (const key of this.#keys()) {
      const folder = join(this.#folder, key);
      const usedAt = Math.max(...['', 'records'].map((name) => entryAt(join(folder, name))?.mtimeMs ?? 0));
      if (isExpired(usedAt, this.#host.settings.checkpoints)) await rm(folder, { recursive: true, force: true });
    }
  }

  async create(workspace: string, name: string, caller?: string): Promise<Checkpoint> {
    return summaryOf(await this.#historyOf(workspace).create(name, caller));
  }

  async begin(step: CheckpointStep, { onProgress, ...running }: RunOptions = {}): Promise<Opened> {
    const { workspace, caller, session, execution } = step;
    const reach = reachOf(step);
    const isEdit = !running.ownRun && !reach.roams && !reach.git && reach.named.every(({ match }) => match === 'exact');
    let progress = 'looking for files to save';
    const timer = onProgress && setInterval(() => onProgress(`Taking a checkpoint: ${progress}`), PROGRESS_MS);
    try {
      return await this.#historyOf(workspace).begin({
        ...running,
        ...{ caller, session, execution, command: step.command?.slice(0, MAX_COMMAND_LENGTH) },
        reach: { ...reach, narrow: isEdit },
        notCovered: notCoveredBy(step),
        onCopied: (bytes, of) => {
          progress = `${(bytes / MIB).toFixed(1)} of ${(of / MIB).toFixed(1)} MiB saved`;
        },
      });
    } catch (cause) {
      const message = `The command did not run, as no checkpoint could be taken: ${(cause as Error).message}`;
      throw new GateError('unavailable', message, { cause });
    } finally {
      clearInterval(timer);
      onProgress?.();
    }
  }

  async end(id: string, endedAt?: number): Promise<RunCheckpoint> {
    const record = this.#find(id);
    if (!record) return { id: emptyId(id), changes: [], total: 0, notCovered: [] };
    return this.#historyOf(record.workspace)
      .end(id, endedAt)
      .catch(({ message }: Error) => {
        const notCovered = [...record.notCovered, `The changes could not be listed: ${message}`];
        return { id, changes: [], notCovered };
      });
  }

  setObservedWrites(workspace: string, id: string, observedWrites: ObservedWrites): void {
    this.#historyOf(workspace).setObservedWrites(id, observedWrites);
  }

  endAfter(id: string, gone: Promise<unknown>): void {
    const ending = gone.then(() => this.end(id)).finally(() => this.#ending.delete(ending));
    this.#ending.add(ending);
  }

  /** Call it once every process has been ended. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#ending);
    for (const history of this.#histories.values()) history.close();
  }

  async forecast(step: CheckpointStep, unguarded: boolean): Promise<string[]> {
    const { stateFolder, settings } = this.#host;
    const unsaved = await forecastUnsaved(step, { stateFolder, settings: settings.checkpoints }, unguarded);
    return [
      ...unsavedNote(unsaved.map((path) => relative(step.workspace, path))),
      ...(await forecastRebuildable(step)),
    ];
  }

  isEmpty(id: string): boolean {
    return describeId(id)?.isEmpty === true;
  }

  async get(id: string): Promise<Checkpoint | undefined> {
    const record = this.#find(id);
    return record && (await this.list(record.workspace)).find((one) => one.id === id);
  }

  async list(workspace?: string): Promise<Checkpoint[]> {
    if (workspace === undefined) {
      const lists = await Promise.all(this.workspaces().map((one) => this.list(one)));
      return lists.flat().sort((a, b) => b.createdAt.localeCompare(a.createdAt));
    }
    if (!entryAt(join(this.#folder, workspaceKey(workspace)))) return [];
    const history = this.#historyOf(workspace);
    // The workspace may be gone, and its checkpoints are still listed.
    await history.recover().catch(() => undefined);
    const records = history.store.records.all();
    const undos = undosAmong(records);
    return records.map((record) => summaryOf(record, undos.get(record.id)));
  }

  async diff(
    id: string,
    { redactor = this.#host.redactor, isSecret = () => false }: Secrecy = {},
  ): Promise<CheckpointDiff> {
    if (this.isEmpty(id)) return { files: [], total: 0 };
    const record = this.#existing(id);
    const { store } = this.#historyOf(record.workspace);
    const changes = store.changesOf(record);
    if (!changes) throw new GateError('conflict', 'Only a run that has ended has a diff');
    return diffOf(changes, record.workspace, store, { redactor, isSecret });
  }

  async restore(id: string, request: UndoOptions = {}): Promise<Undone> {
    if (this.isEmpty(id)) return { changes: [], total: 0, checkpointId: id, notCovered: [], executions: [] };
    return this.#historyOf(this.#existing(id).workspace).restore(id, request);
  }

  purge(workspace: string): Promise<number> {
    return this.#historyOf(workspace).purge();
  }

  #keys(): string[] {
    return attempt(() => readdirSync(this.#folder)) ?? [];
  }

  workspaces(): string[] {
    const known = new Map([...this.#histories.keys()].map((workspace) => [workspaceKey(workspace), workspace]));
    return this.#keys().flatMap((key) => known.get(key) ?? workspaceOf(join(this.#folder, key)) ?? []);
  }

  #find(id: string): CheckpointRecord | undefined {
    const key = describeId(id)?.key;
    return key === undefined ? undefined : new CheckpointRecords(join(this.#folder, key)).get(id);
  }

  #existing(id: string): CheckpointRecord {
    const record = this.#find(id);
    if (!record) throw new GateError('not-found', 'There is no such checkpoint. Old ones are removed in time.');
    return record;
  }

  #historyOf(workspace: string): History {
    const history =
      this.#histories.get(workspace) ?? new History(this.#host, workspace, join(this.#folder, workspaceKey(workspace)));
    this.#histories.set(workspace, history);
    return history;
  }
}

function summaryOf(record: CheckpointRecord, undo?: CheckpointRecord): Checkpoint {
  const { id, workspace, name, createdAt, caller, session, execution, command, total, destroyed } = record;
  const summary: Checkpoint = {
    ...{ id, workspace, name, createdAt, caller, session, execution, command, total, destroyed },
    kind: record.background ? 'background' : record.kind,
    notCovered: [...record.notCovered],
    open: isOpen(record) || record.steps !== undefined || undefined,
    undone: undo && { by: undo.caller ?? '', at: undo.createdAt, total: undo.total ?? 0, checkpointId: undo.id },
  };
  return Object.fromEntries(Object.entries(summary).filter(([, value]) => value !== undefined)) as Checkpoint;
}
