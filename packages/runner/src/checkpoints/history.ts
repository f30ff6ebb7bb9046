import type { ChangeEffect, Restored, RunResult } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/errors';
import { findRepository } from '../git/repository.ts';
import type { Host } from '../host.ts';
import { entryAt } from '../paths.ts';
import { listOf, unsavedAmong } from './coverage.ts';
import { Objects } from './objects.ts';
import { type CheckpointRecord, newRecord, Records } from './records.ts';
import { applySteps } from './restore.ts';
import { MIB, Retention } from './retention.ts';
import { Scanner } from './scanner.ts';
import { Scope } from './scope.ts';
import { between, fileChanges, isReversible } from './tree.ts';
import { planUndo } from './undo-plan.ts';

const MAX_LISTED_CHANGES = 1000;

export type RunCheckpoint = NonNullable<RunResult['checkpoint']>;

/** One workspace's checkpoints. Its operations take turns. */
export class History {
  readonly #host: Host;
  readonly #workspace: string;
  readonly #records: Records;
  readonly #objects: Objects;
  readonly #scanner: Scanner;
  readonly #retention: Retention;
  #last: Promise<unknown> = Promise.resolve();

  constructor(host: Host, workspace: string, folder: string) {
    this.#host = host;
    this.#workspace = workspace;
    this.#records = new Records(folder);
    this.#objects = new Objects(folder);
    this.#scanner = new Scanner(workspace, this.#objects);
    this.#retention = new Retention(this.#records, this.#objects, host.settings.checkpoints);
  }

  create(name: string, notCovered: readonly string[]): Promise<CheckpointRecord> {
    return this.#inTurn(async () => {
      const record = this.#begin(await this.#snapshot([], []), notCovered, name);
      await this.#finish(record);
      return record;
    });
  }

  /** Takes a checkpoint, and returns the function that completes it once the command has ended. */
  async beforeRun(
    named: readonly ChangeEffect[],
    notCovered: readonly string[],
  ): Promise<() => Promise<RunCheckpoint>> {
    const record = await this.#inTurn(async () => this.#begin(await this.#snapshot(named, []), notCovered));
    return () =>
      this.#inTurn(() => this.#complete(record, named)).catch((error: Error) => {
        this.#retention.inUse.delete(record.id);
        return {
          id: record.id,
          changes: [],
          notCovered: [...notCovered, `The changes could not be listed: ${error.message}`],
        };
      });
  }

  restore(record: CheckpointRecord, force: boolean): Promise<Restored> {
    return this.#inTurn(async () => {
      const current = await this.#snapshot([], [record.before, record.after ?? record.before]);
      const newer = record.after ? [] : this.#records.all().filter(({ id }) => id > record.id);
      const { steps, laterEdits } = planUndo(this.#objects, record, current, newer.reverse());
      if (laterEdits.length > 0 && !force) {
        throw new GateError(
          'conflict',
          `Undoing would overwrite later edits to ${listOf(laterEdits)}. An approver can force it.`,
        );
      }
      if (steps.some(({ to }) => to?.kind === 'file' && !entryAt(this.#objects.pathOf(to.hash)))) {
        throw new GateError('not-found', `Checkpoint ${record.id} is incomplete, so nothing was restored.`);
      }
      const undo = this.#begin(current, []);
      const failures = await applySteps(this.#workspace, steps, this.#objects);
      const { changes } = await this.#complete(undo, [], record.before);
      return { changes, checkpointId: undo.id, notCovered: [...record.notCovered, ...failures] };
    });
  }

  #begin(before: string, notCovered: readonly string[], name?: string): CheckpointRecord {
    const record = newRecord({ workspace: this.#workspace, name, before, notCovered });
    this.#records.save(record);
    this.#retention.inUse.add(record.id);
    return record;
  }

  async #complete(
    record: CheckpointRecord,
    named: readonly ChangeEffect[],
    ...bases: string[]
  ): Promise<RunCheckpoint> {
    const after = await this.#snapshot(named, [record.before, ...bases]);
    const found = between(this.#objects, record.before, after);
    const notCovered = [...record.notCovered, ...unsavedAmong(found)];
    this.#records.save({ ...record, after, notCovered });
    await this.#finish(record);
    const changes = fileChanges(found.filter(isReversible));
    const unlisted = changes.length - MAX_LISTED_CHANGES;
    if (unlisted > 0) notCovered.push(`${unlisted} more changes are not listed here; undo does cover them.`);
    return { id: record.id, changes: changes.slice(0, MAX_LISTED_CHANGES), notCovered };
  }

  async #finish({ id }: CheckpointRecord): Promise<void> {
    await this.#retention.enforce();
    this.#retention.inUse.delete(id);
  }

  async #snapshot(named: readonly ChangeEffect[], bases: readonly string[]): Promise<string> {
    const { settings, tracked, home } = this.#host;
    const repository = findRepository(this.#workspace, home);
    return this.#scanner.snapshot({
      scope: new Scope(named, repository && (await tracked.index(repository))),
      bases,
      maxFileBytes: settings.checkpoints.maxFileMiB * MIB,
      room: (settings.checkpoints.maxTotalMiB * MIB) / 2,
    });
  }

  #inTurn<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(operation);
    this.#last = result.catch(() => undefined);
    return result;
  }
}
