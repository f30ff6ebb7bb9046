import { readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checkpoint, Restored } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/attempt';
import { GateError } from '@shellgate/protocol/errors';
import { workspaceKey } from '../access/caches.ts';
import type { Planned } from '../confinement/plan.ts';
import type { Host } from '../host.ts';
import { GIT_STATE, IGNORED_FILES, notCoveredBy } from './coverage.ts';
import { History, type RunCheckpoint } from './history.ts';
import { type CheckpointRecord, describeId, Records } from './records.ts';
import { isExpired } from './retention.ts';
import { namedTargets } from './scope.ts';

/** Copies of workspaces, kept in the state folder. Taking one changes nothing in the workspace, and needs no git. */
export class Checkpoints {
  readonly #host: Host;
  readonly #folder: string;
  readonly #histories = new Map<string, History>();

  constructor(host: Host) {
    this.#host = host;
    this.#folder = join(host.stateFolder, 'checkpoints');
  }

  /** Removes what is left of workspaces that nobody has used for as long as checkpoints are kept. */
  async dropAbandoned(): Promise<void> {
    for (const key of attempt(() => readdirSync(this.#folder)) ?? []) {
      const [newest] = this.#recordsOf(key).ids();
      if (newest && isExpired(newest, this.#host.settings.checkpoints))
        await rm(join(this.#folder, key), { recursive: true, force: true });
    }
  }

  async beforeRun(job: Planned): Promise<() => Promise<RunCheckpoint>> {
    try {
      return await this.#historyOf(job.workspace).beforeRun(namedTargets(job), notCoveredBy(job));
    } catch (cause) {
      throw new GateError(
        'unavailable',
        `The command did not run, as no checkpoint could be taken: ${(cause as Error).message}`,
        { cause },
      );
    }
  }

  async create(workspace: string, name: string): Promise<Checkpoint> {
    return summaryOf(await this.#historyOf(workspace).create(name, [IGNORED_FILES, GIT_STATE]));
  }

  async get(id: string): Promise<Checkpoint | undefined> {
    const record = this.#find(id);
    return record && summaryOf(record);
  }

  async list(workspace: string): Promise<Checkpoint[]> {
    return this.#recordsOf(workspaceKey(workspace)).all().map(summaryOf);
  }

  async restore(id: string, { force }: { force: boolean }): Promise<Restored> {
    const record = this.#find(id);
    if (!record) throw new GateError('not-found', 'There is no such checkpoint. Old ones are removed in time.');
    return this.#historyOf(record.workspace).restore(record, force);
  }

  #find(id: string): CheckpointRecord | undefined {
    const key = describeId(id)?.key;
    return key === undefined ? undefined : this.#recordsOf(key).get(id);
  }

  #recordsOf(key: string): Records {
    return new Records(join(this.#folder, key));
  }

  #historyOf(workspace: string): History {
    const history =
      this.#histories.get(workspace) ?? new History(this.#host, workspace, join(this.#folder, workspaceKey(workspace)));
    this.#histories.set(workspace, history);
    return history;
  }
}

function summaryOf({ id, workspace, name, createdAt }: CheckpointRecord): Checkpoint {
  return { id, workspace, ...(name !== undefined && { name }), createdAt };
}
