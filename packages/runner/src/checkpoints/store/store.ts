import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt, readSmallFile } from '../../paths.ts';
import type { Change, Entry, FileEntry } from './entry.ts';
import { HeldFiles } from './held.ts';
import { lock } from './lease.ts';
import { Objects } from './objects.ts';
import { type CheckpointRecord, CheckpointRecords } from './records.ts';
import { between, entryIn } from './tree.ts';

const STATE_FILE = 'latest';

/** Whose store a folder is. Format 1 said so only in its records. */
export function workspaceOf(folder: string): string | undefined {
  return stateIn(folder)?.workspace ?? new CheckpointRecords(folder).all()[0]?.workspace;
}

function stateIn(folder: string): { workspace: string; generation: string; snapshot: string } | undefined {
  return attempt(() => JSON.parse(readSmallFile(join(folder, STATE_FILE))));
}

/** All that is kept for one workspace. Several processes may share it, so they take turns. */
export class CheckpointStore {
  readonly folder: string;
  readonly objects: Objects;
  readonly records: CheckpointRecords;
  readonly held: HeldFiles;
  /** The last snapshot. It tells the next scan which files it need not read again, also after a restart. */
  latest = '';
  /** Changes whenever what a scanner remembers can no longer be trusted. */
  generation = '';
  readonly #workspace: string;
  #last: Promise<unknown> = Promise.resolve();

  constructor(folder: string, workspace: string) {
    this.#workspace = workspace;
    this.folder = folder;
    this.objects = new Objects(folder);
    this.records = new CheckpointRecords(folder);
    this.held = new HeldFiles(folder);
  }

  inTurn<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(async () => {
      for (const { folder } of [this.objects, this.records])
        if (!existsSync(folder)) mkdirSync(folder, { recursive: true, mode: 0o700 });
      const unlock = await lock(join(this.folder, 'lock'));
      try {
        const state = stateIn(this.folder);
        if (state?.generation !== this.generation) this.startFrom(state?.snapshot);
        return await operation();
      } catch (error) {
        this.generation = '';
        throw error;
      } finally {
        unlock();
      }
    });
    this.#last = result.catch(() => undefined);
    return result;
  }

  startFrom(snapshot = ''): void {
    this.generation = randomUUID();
    this.held.forget();
    this.setLatest(snapshot && entryAt(this.objects.pathOf(snapshot)) ? snapshot : '');
  }

  setLatest(snapshot: string): void {
    const path = join(this.folder, STATE_FILE);
    writeFileSync(
      `${path}.draft`,
      JSON.stringify({ workspace: this.#workspace, generation: this.generation, snapshot }),
      { mode: 0o600 },
    );
    renameSync(`${path}.draft`, path);
    this.latest = snapshot;
  }

  entry(snapshot: string, path: string): Entry | undefined {
    return entryIn(this.objects, snapshot, path);
  }

  /** The file that has this entry's content. */
  contentOf(file: FileEntry): string | undefined {
    return file.hash ? this.objects.pathOf(file.hash) : this.held.find(file);
  }

  textOf(entry: Entry | undefined): string {
    const path = entry?.kind === 'file' && this.contentOf(entry);
    return path ? readFileSync(path, 'utf8') : '';
  }

  /** Nothing for a named checkpoint or an open run. */
  changesOf({ changes, before, after }: CheckpointRecord): Change[] | undefined {
    if (changes) return this.objects.json(changes);
    if (!before || !after) return undefined;
    return [...between(this.objects, before, after)].filter(
      ({ from, to }) => from?.kind !== 'skipped' && (from !== undefined || to?.kind !== 'skipped'),
    );
  }
}
