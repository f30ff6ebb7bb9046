import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint, Destruction } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { workspaceKey } from '../../access/caches.ts';
import type { GitFolders } from '../../git/repository.ts';
import { removeFile } from '../../paths.ts';
import type { Reach } from '../reach.ts';

/** Covers the records, the trees and the layout of the folder. */
const FORMAT_VERSION = 2;

/** The workspace's key, the time in base 36, the kind's letter, and a random end. */
const ID = /^([0-9a-f]{16})-([0-9a-z]{9})-([nrue])[0-9a-f]{8}$/;

export type CheckpointOrigin = Pick<Checkpoint, 'caller' | 'session' | 'execution' | 'command'>;

export interface CheckpointRecord
  extends CheckpointOrigin,
    Pick<Checkpoint, 'id' | 'workspace' | 'name' | 'createdAt' | 'total'> {
  readonly version: 1 | typeof FORMAT_VERSION;
  readonly kind: 'run' | 'named' | 'undo';
  /** The whole workspace. A run needs it only until its changes are known. */
  readonly before?: string;
  /** Format 1 kept the whole workspace after a run too. */
  readonly after?: string;
  /** The hash of the list of changes, once they are known. */
  readonly changes?: string;
  /** The hash of an undo's steps, while it is under way. */
  readonly steps?: string;
  /** The checkpoint that this undo was asked for, and all that it takes back. */
  readonly target?: string;
  readonly undoes?: readonly string[];
  readonly reach?: Reach;
  /** The repository, if git's folders lie outside the workspace. */
  readonly outerGit?: GitFolders;
  /** It covers what a command left running. */
  readonly background?: true;
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** It has the only copy of something. */
  readonly precious?: boolean;
  readonly destroyed?: Destruction[];
  readonly notCovered: readonly string[];
}

let lastTime = 0;

export function newRecord(fields: Omit<CheckpointRecord, 'version' | 'id' | 'createdAt'>): CheckpointRecord {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const end = `${fields.kind[0]}${randomBytes(4).toString('hex')}`;
  const id = [workspaceKey(fields.workspace), lastTime.toString(36).padStart(9, '0'), end].join('-');
  return { version: FORMAT_VERSION, id, createdAt: new Date(lastTime).toISOString(), ...fields };
}

/** A run that changed nothing leaves no record, and its id says so. */
export function emptyId(id: string): string {
  return id.replace(/-r(?=\w+$)/, '-e');
}

export function describeId(id: string): { key: string; time: number; isEmpty: boolean } | undefined {
  const [, key, time = '', kind] = ID.exec(id) ?? [];
  return key === undefined ? undefined : { key, time: Number.parseInt(time, 36), isEmpty: kind === 'e' };
}

/** A run whose changes are not known yet. */
export function isOpen({ version, kind, changes }: CheckpointRecord): boolean {
  return version !== 1 && kind === 'run' && changes === undefined;
}

/** The undo of each checkpoint that stands undone. One that was itself undone does not count. Newest come first. */
export function undosAmong(records: readonly CheckpointRecord[]): Map<string, CheckpointRecord> {
  const undos = new Map<string, CheckpointRecord>();
  for (const record of records) {
    if (record.steps || undos.has(record.id)) continue;
    for (const target of record.undoes ?? []) if (!undos.has(target)) undos.set(target, record);
  }
  return undos;
}

/** One workspace's checkpoints, a file each. */
export class CheckpointRecords {
  readonly folder: string;
  /** Only those that will not change again, as another process may complete the others. */
  readonly #settled = new Map<string, CheckpointRecord>();

  constructor(parent: string) {
    this.folder = join(parent, 'records');
  }

  /** Newest first. */
  all(): CheckpointRecord[] {
    const ids = new Set((attempt(() => readdirSync(this.folder)) ?? []).filter((name) => ID.test(name)));
    for (const id of this.#settled.keys()) if (!ids.has(id)) this.#settled.delete(id);
    return [...ids]
      .sort()
      .reverse()
      .flatMap((id) => this.#settled.get(id) ?? this.get(id) ?? []);
  }

  get(id: string): CheckpointRecord | undefined {
    const stored = attempt(() => JSON.parse(readFileSync(join(this.folder, id), 'utf8')));
    if (stored?.version !== 1 && stored?.version !== FORMAT_VERSION) return undefined;
    const record = { kind: stored.name === undefined ? 'run' : 'named', ...stored };
    if (!isOpen(record) && !record.steps) this.#settled.set(id, record);
    return record;
  }

  save(record: CheckpointRecord): CheckpointRecord {
    const path = join(this.folder, record.id);
    writeFileSync(`${path}.draft`, JSON.stringify(record), { mode: 0o600 });
    renameSync(`${path}.draft`, path);
    return record;
  }

  remove(id: string): void {
    removeFile(join(this.folder, id));
  }

  endLease(id: string): void {
    removeFile(this.leaseOf(id));
  }

  leaseOf(id: string): string {
    return join(this.folder, `${id}.running`);
  }
}
