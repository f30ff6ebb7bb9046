import { randomUUID } from 'node:crypto';
import type { KeyChange, KeyValueStore } from '@shellgate/protocol';
import { hasEnded, processMark } from '@shellgate/store';
import { keys } from '../storage/keys.ts';

const LEASE_MS = 15_000;
const RENEW_MS = 3000;

/** Tells other gates that this one is alive, and whether they are. */
export class Presence {
  /** This gate, as the holder of executions. */
  readonly holder = `${processMark()}.${randomUUID()}`;
  readonly #store: KeyValueStore;
  #renewedAt = 0;
  #doubtUntil = 0;

  constructor(store: KeyValueStore) {
    this.#store = store;
  }

  renewal(): KeyChange {
    return { key: keys.lease(this.holder), value: '', lifetimeMs: LEASE_MS };
  }

  async renewIfDue(): Promise<void> {
    if (Date.now() - this.#renewedAt < RENEW_MS) return;
    await this.#store.commit([this.renewal()]);
    this.#renewedAt = Date.now();
  }

  /** Leases lapse while the store is down, so afterwards the others get time to renew theirs. */
  noteOutage(): void {
    this.#doubtUntil = Date.now() + 2 * RENEW_MS;
  }

  async isGone(holder: string): Promise<boolean> {
    if (holder === this.holder) return false;
    if (hasEnded(holder.slice(0, holder.indexOf('.')))) return true;
    return Date.now() > this.#doubtUntil && (await this.#store.get(keys.lease(holder))) === undefined;
  }

  async leave(): Promise<void> {
    await this.#store.commit([{ key: keys.lease(this.holder), value: null }]);
  }
}
