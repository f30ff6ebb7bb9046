import { closeSync, fdatasync, fstatSync, fsyncSync, openSync, statSync, writeSync } from 'node:fs';
import { promisify } from 'node:util';
import type { AuditEntry } from '@shellgate/protocol';
import { makeFolder } from '../disk.ts';
import { ChainLock } from './head.ts';
import { recordsFolder, segmentPath } from './layout.ts';
import { seal, type Tip } from './line.ts';
import { catchUp } from './recovery.ts';
import { prune } from './retention.ts';

const SEGMENT_BYTES = 64 * 2 ** 20;
const syncData = promisify(fdatasync);

/** Appends to one segment of a chain that it has claimed. When it no longer `suits`, the log opens another writer. */
export class ChainWriter {
  readonly #claim: ChainLock;
  readonly #path: string;
  readonly #file: number;
  readonly #inode: number;
  /** The sync that has yet to start, which every record written until then shares. */
  #nextSync: Promise<void> | undefined;
  #lastSync: Promise<unknown> = Promise.resolve();

  /** `afresh` starts a new segment, as is needed to keep each in order of time after the clock was set back. */
  constructor(home: string, day: string, retentionDays: number, afresh: boolean) {
    makeFolder(recordsFolder(home));
    const claim = ChainLock.any(home);
    try {
      const goesOn = catchUp(home, claim) && hasRoom(claim, day) && !afresh;
      if (!goesOn) startSegment(home, claim, day, retentionDays);
      this.#claim = claim;
      this.#path = segmentPath(home, { ...claim.head, chain: claim.chain });
      // Only a torn, unacknowledged line can be in a segment that starts after the chain's last record.
      this.#file = openSync(this.#path, goesOn ? 'a' : 'w', 0o600);
      this.#inode = fstatSync(this.#file).ino;
      if (!goesOn) syncFolder(recordsFolder(home));
    } catch (error) {
      claim.release();
      throw error;
    }
  }

  suits(day: string): boolean {
    return hasRoom(this.#claim, day);
  }

  /** False once someone has removed, replaced or changed the files: writes to them would be lost. */
  isIntact(): boolean {
    const found = statSync(this.#path, { throwIfNoEntry: false });
    return found?.ino === this.#inode && found.size === this.#claim.head.size && this.#claim.isHeld;
  }

  append(entries: readonly AuditEntry[], at: string): void {
    let tip: Tip = this.#claim.head;
    let lines = '';
    for (const entry of entries) {
      const sealed = seal(entry, this.#claim.chain, tip, at);
      lines += sealed.line;
      tip = sealed;
    }
    const written = writeSync(this.#file, lines);
    if (written < Buffer.byteLength(lines)) throw new Error('the disk is full');
    this.#claim.advance(tip, written);
  }

  /** The head need not be synced with the records: one that lags catches up with them. */
  sync(): Promise<void> {
    if (!this.#nextSync) {
      this.#nextSync = this.#lastSync.then(() => {
        this.#nextSync = undefined;
        return syncData(this.#file);
      });
      this.#lastSync = this.#nextSync.catch(() => {});
    }
    return this.#nextSync;
  }

  close(): void {
    void this.#lastSync.then(() => closeSync(this.#file));
    this.#claim.release();
  }
}

function hasRoom({ head }: ChainLock, day: string): boolean {
  return head.day === day && head.size < SEGMENT_BYTES;
}

function startSegment(home: string, claim: ChainLock, day: string, retentionDays: number): void {
  claim.save({ ...claim.head, day, first: claim.head.seq + 1, size: 0 });
  claim.sync();
  prune(home, claim, retentionDays);
}

function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const folder = openSync(path, 'r');
  fsyncSync(folder);
  closeSync(folder);
}
