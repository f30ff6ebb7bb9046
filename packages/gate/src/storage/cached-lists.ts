import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KeyChange, KeyValueStore } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';

/** A list is served from memory for this long before the store is asked whether anything has changed. */
const FRESH_MS = 50;
const MAX_LISTS = 10_000;
const REVISION = 'revision';

export interface CachedList<Item> {
  readonly items: readonly Item[];
  /** Set when the store did not answer: the items are then the last ones known. */
  readonly failure?: unknown;
}

/** Keeps the store off the path of a verdict. For entries that change rarely: tokens, grants, refusals and pauses. */
export class CachedLists {
  readonly #store: KeyValueStore;
  readonly #lists = new Map<string, { readonly revision: string; readonly items: readonly unknown[] }>();
  #revision = '';
  #checkedAt = Number.NEGATIVE_INFINITY;
  #checking: Promise<void> | undefined;
  #failure: unknown;

  constructor(store: KeyValueStore) {
    this.#store = store;
  }

  /** Belongs in every commit that changes a cached entry. */
  static touch(): KeyChange {
    return { key: REVISION, value: randomUUID() };
  }

  /** Resolves once every process that shares the store acts on the change. */
  async commit(changes: readonly KeyChange[]): Promise<boolean> {
    const committed = await this.#store.commit([...changes, CachedLists.touch()]);
    if (committed) await this.spread();
    return committed;
  }

  /** For a revocation. Resolves once no failover of the store can bring back what the key held before `value`. */
  async confirm({ key, value }: KeyChange): Promise<void> {
    if (!this.#store.getReplicated) return;
    const unconfirmed = (cause?: unknown) =>
      new GateError('unavailable', "Redis's replicas have not confirmed this, so a failover could undo it. Repeat it", {
        cause,
        retryAfterSeconds: 1,
      });
    const held = await this.#store.getReplicated(key).catch((cause) => Promise.reject(unconfirmed(cause)));
    if ((held ?? null) !== value) throw unconfirmed();
  }

  /** Waits until no process can still be unaware of what was just committed. */
  spread(): Promise<void> {
    return sleep(FRESH_MS + 1);
  }

  /** With `latest`, the store is asked however recently it last was. */
  async list<Item>(prefix: string, { latest = false } = {}): Promise<CachedList<Item>> {
    if (latest) await this.#check();
    else if (performance.now() - this.#checkedAt > FRESH_MS) {
      this.#checking ??= this.#check().finally(() => {
        this.#checking = undefined;
      });
      // A store that hangs delays the first caller only.
      if (!this.#failure) await this.#checking;
    }
    const known = this.#lists.get(prefix);
    const items = (known?.items ?? []) as Item[];
    if (this.#failure || known?.revision === this.#revision) return { items, failure: this.#failure };
    return this.#load<Item>(prefix).catch((failure) => ({ items, failure }));
  }

  async #check(): Promise<void> {
    const askedAt = performance.now();
    try {
      const revision = await this.#store.get(REVISION);
      if (askedAt < this.#checkedAt) return;
      this.#revision = revision ?? '';
      this.#checkedAt = askedAt;
      this.#failure = undefined;
    } catch (failure) {
      this.#failure = failure;
    }
  }

  async #load<Item>(prefix: string): Promise<CachedList<Item>> {
    const revision = this.#revision;
    const items = (await this.#store.list(prefix)).map(([, value]) => JSON.parse(value));
    this.#lists.delete(prefix);
    this.#lists.set(prefix, { revision, items });
    if (this.#lists.size > MAX_LISTS) this.#lists.delete(this.#lists.keys().next().value ?? '');
    return { items };
  }
}
