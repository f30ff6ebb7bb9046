import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, fdatasyncSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import { makeFolder } from '../disk.ts';
import { hasEnded, processMark } from '../process-mark.ts';
import { type HeadFile, headFiles, headPath, headsFolder } from './layout.ts';
import { EMPTY_CHAIN, type Tip } from './line.ts';

/** Kept apart from the records, so that the loss of a chain's last records, or of all of them, shows. */
export interface Head extends Tip {
  /** Records up to this number were removed by retention. */
  readonly pruned: number;
  /** The segment being written, and its size after the last record. */
  readonly day: string;
  readonly first: number;
  readonly size: number;
}

const FREE = 'free';
const NEW_HEAD: Head = { ...EMPTY_CHAIN, pruned: 0, day: '', first: 1, size: 0 };
/** A head is overwritten in place, always with this many bytes. */
const HEAD_BYTES = 200;

export function parseHead(text: string): Head | undefined {
  // Its first holder has yet to write it.
  if (text === '') return NEW_HEAD;
  const [, seq, hash = '', pruned, day = '', first, size] = /^v1 (\d+) (\w*) (\d+) (\S*) (\d+) (\d+) /.exec(text) ?? [];
  if (seq === undefined) return undefined;
  return { seq: Number(seq), hash, pruned: Number(pruned), day, first: Number(first), size: Number(size) };
}

/**
 * The sole right to add to one chain. It is taken by renaming the head's file, which only one process can win,
 * so writers never wait for each other and there are only as many chains as there were writers at one time.
 */
export class ChainLock {
  readonly #home: string;
  readonly #path: string;
  readonly #file: number;
  readonly chain: string;
  #head: Head;
  #saving: NodeJS.Immediate | undefined;

  /** Takes a chain that nobody holds, or starts one. */
  static any(home: string): ChainLock {
    for (const file of headFiles(home)) {
      const claim = ChainLock.take(home, file);
      if (claim) return claim;
    }
    makeFolder(headsFolder(home));
    return new ChainLock(home, randomBytes(6).toString('hex'), NEW_HEAD, 'wx');
  }

  static take(home: string, { path, chain, holder }: HeadFile): ChainLock | undefined {
    if (holder !== FREE && !hasEnded(holder)) return undefined;
    const held = headPath(home, chain, processMark());
    try {
      renameSync(path, held);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
    const head = parseHead(readFileSync(held, 'latin1'));
    // A damaged head is left as it is, for `verify` to report.
    return head && new ChainLock(home, chain, head, 'r+');
  }

  private constructor(home: string, chain: string, head: Head, flags: string) {
    this.#home = home;
    this.#path = headPath(home, chain, processMark());
    this.#file = openSync(this.#path, flags, 0o600);
    this.chain = chain;
    this.#head = head;
  }

  get head(): Head {
    return this.#head;
  }

  get isHeld(): boolean {
    return existsSync(this.#path);
  }

  /** Moves the head on. It reaches its file once this turn of the event loop is over; one that lags catches up. */
  advance({ seq, hash }: Tip, bytes: number): void {
    const { pruned, day, first, size } = this.#head;
    this.#head = { seq, hash, pruned, day, first, size: size + bytes };
    this.#saving ??= setImmediate(() => this.#saveQuietly());
  }

  #saveQuietly(): void {
    try {
      this.save(this.#head);
    } catch {
      // The records are what counts, and the next one to be written reports a failing disk.
    }
  }

  save(head: Head): void {
    clearImmediate(this.#saving);
    this.#saving = undefined;
    this.#head = head;
    const { seq, hash, pruned, day, first, size } = head;
    writeSync(this.#file, `v1 ${seq} ${hash} ${pruned} ${day} ${first} ${size} `.padEnd(HEAD_BYTES), 0, 'latin1');
  }

  sync(): void {
    fdatasyncSync(this.#file);
  }

  release(): void {
    if (this.#saving) this.#saveQuietly();
    closeSync(this.#file);
    if (this.isHeld) renameSync(this.#path, headPath(this.#home, this.chain, FREE));
  }
}
