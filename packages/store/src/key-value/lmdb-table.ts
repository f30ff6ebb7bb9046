import type { KeyChange } from '@shellgate/protocol';
import { type Database, open, type RootDatabase } from 'lmdb';
import { ProcessLock } from './process-lock.ts';

type ExpiringValue = [value: string, expiresAt: number];

const NEVER = Number.POSITIVE_INFINITY;
const SWEPT_PER_WRITE = 50;
/** No UTF-8 text holds this byte, so it sorts after every key with a given prefix. */
const PAST_ANY_TEXT = Buffer.from([0xff]);

/** Keys with lifetimes, in LMDB. Each write also removes a few entries whose time has passed. */
export class LmdbTable {
  readonly #root: RootDatabase;
  readonly #entries: Database<ExpiringValue, Buffer>;
  readonly #deadlines: Database<true, [expiresAt: number, key: string]>;
  readonly #lock: ProcessLock;

  /**
   * Opening puts back the transaction number that it read a moment before, without LMDB's write lock (ITS#9496).
   * Another process's commit in that moment would be lost, or would corrupt the file, so commits wait meanwhile.
   */
  static open(path: string): Promise<LmdbTable> {
    const lock = new ProcessLock(`${path}-holders`);
    return lock.hold('exclusive', () => new LmdbTable(path, lock));
  }

  private constructor(path: string, lock: ProcessLock) {
    this.#lock = lock;
    // Without overlapping, a transaction resolves only once it is on disk.
    // A batch for each turn would have a promise of its own, which ends the process when a commit fails.
    this.#root = open({ path, overlappingSync: false, eventTurnBatching: false });
    this.#entries = this.#root.openDB({ name: 'entries', keyEncoding: 'binary' });
    this.#deadlines = this.#root.openDB({ name: 'deadlines' });
  }

  get(key: string): string | undefined {
    this.#catchUp();
    return this.#live(key)?.[0];
  }

  list(prefix: string, { limit = Number.POSITIVE_INFINITY, reverse = false } = {}): [string, string][] {
    this.#catchUp();
    const low = Buffer.from(prefix || '\0');
    const high = Buffer.concat([Buffer.from(prefix), PAST_ANY_TEXT]);
    const range = reverse ? { start: high, end: low, reverse, inclusiveEnd: true } : { start: low, end: high };
    const found: [string, string][] = [];
    for (const { key, value: entry } of this.#entries.getRange(range)) {
      if (found.length >= limit) break;
      if (entry[1] > Date.now()) found.push([key.toString(), entry[0]]);
    }
    return found;
  }

  commit(changes: readonly KeyChange[]): Promise<boolean> {
    return this.#write(() => {
      const holds = ({ key, expected }: KeyChange) =>
        expected === undefined || expected === (this.#live(key)?.[0] ?? null);
      if (!changes.every(holds)) return false;
      for (const { key, value, lifetimeMs = NEVER } of changes) {
        this.#set(key, value === null ? undefined : [value, Date.now() + lifetimeMs]);
      }
      return true;
    });
  }

  increment(key: string, amount: number, lifetimeMs: number): Promise<number> {
    return this.#write(() => {
      const [count, expiresAt] = this.#live(key) ?? ['0', Date.now() + lifetimeMs];
      const sum = Number(count) + amount;
      this.#set(key, [String(sum), expiresAt]);
      return sum;
    });
  }

  /** The last to close destroys LMDB's mutexes, which a process that is opening at that moment would go on to use. */
  close(): Promise<void> {
    const close = () => this.#root.close();
    // The lock cannot be taken once its folder is deleted or its disk is full.
    return this.#lock.hold('exclusive', close).catch(close);
  }

  /** LMDB reads from a snapshot, which may be older than another process's last write. */
  #catchUp(): void {
    this.#root.resetReadTxn();
  }

  /** A child transaction is rolled back whole if the action throws. */
  #write<Result>(action: () => Result): Promise<Result> {
    const written = this.#lock.hold('shared', () =>
      this.#root.childTransaction(() => {
        const passed = [...this.#deadlines.getKeys({ end: [Date.now()], limit: SWEPT_PER_WRITE })];
        for (const [, key] of passed) this.#set(key, undefined);
        return action();
      }),
    );
    return written.catch(async (error) => {
      // The cause, such as a full disk, is a second rejected promise, and must be handled too.
      await Promise.race([error.commitError, undefined]);
      throw error;
    });
  }

  #live(key: string): ExpiringValue | undefined {
    const entry = this.#entries.get(Buffer.from(key));
    return entry && entry[1] > Date.now() ? entry : undefined;
  }

  #set(key: string, entry: ExpiringValue | undefined): void {
    const bytes = Buffer.from(key);
    const earlier = this.#entries.get(bytes);
    if (earlier && earlier[1] !== NEVER) this.#deadlines.removeSync([earlier[1], key]);
    if (entry && entry[1] !== NEVER) this.#deadlines.putSync([entry[1], key], true);
    if (entry) this.#entries.putSync(bytes, entry);
    else this.#entries.removeSync(bytes);
  }
}
