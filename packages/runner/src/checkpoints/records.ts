import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/attempt';
import { workspaceKey } from '../access/caches.ts';
import { readSmallFile } from '../paths.ts';

/** Covers the records, the trees and the layout of the folder. */
const FORMAT_VERSION = 1;

/** The workspace's key, the time in base 36, `n` for named or `r` for a run, and a random end. */
const ID = /^([0-9a-f]{16})-([0-9a-z]{9})-([nr])[0-9a-f]{8}$/;

export interface CheckpointRecord extends Checkpoint {
  readonly version: typeof FORMAT_VERSION;
  readonly before: string;
  /** The snapshot once the run or the undo had ended. A named checkpoint has none, nor has an interrupted run. */
  readonly after?: string;
  readonly notCovered: readonly string[];
}

let lastTime = 0;

export function newRecord(
  fields: Pick<CheckpointRecord, 'workspace' | 'name' | 'before' | 'notCovered'>,
): CheckpointRecord {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const end = `${fields.name === undefined ? 'r' : 'n'}${randomBytes(4).toString('hex')}`;
  const id = [workspaceKey(fields.workspace), lastTime.toString(36).padStart(9, '0'), end].join('-');
  return { version: FORMAT_VERSION, id, createdAt: new Date(lastTime).toISOString(), ...fields };
}

export function describeId(id: string): { key: string; time: number; named: boolean } | undefined {
  const [, key, time = '', kind] = ID.exec(id) ?? [];
  return key === undefined ? undefined : { key, time: Number.parseInt(time, 36), named: kind === 'n' };
}

/** One workspace's checkpoints, a file each. */
export class Records {
  readonly #folder: string;

  constructor(parent: string) {
    this.#folder = join(parent, 'records');
  }

  /** Newest first. */
  ids(): string[] {
    const names = attempt(() => readdirSync(this.#folder)) ?? [];
    return names
      .filter((name) => ID.test(name))
      .sort()
      .reverse();
  }

  all(): CheckpointRecord[] {
    return this.ids().flatMap((id) => this.get(id) ?? []);
  }

  get(id: string): CheckpointRecord | undefined {
    const record: CheckpointRecord | undefined = attempt(() => JSON.parse(readSmallFile(join(this.#folder, id))));
    return record?.version === FORMAT_VERSION ? record : undefined;
  }

  save(record: CheckpointRecord): void {
    const path = join(this.#folder, record.id);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.draft`, JSON.stringify(record), { mode: 0o600 });
    renameSync(`${path}.draft`, path);
  }

  remove(id: string): void {
    rmSync(join(this.#folder, id), { force: true });
  }
}
