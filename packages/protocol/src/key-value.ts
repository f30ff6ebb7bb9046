/** A change to one key, made only if the key still holds `expected`. */
export interface KeyChange {
  readonly key: string;
  /** `null`: the key must be absent. Left out: no condition. */
  readonly expected?: string | null;
  /** `null` deletes the key. */
  readonly value: string | null;
  readonly lifetimeMs?: number;
}

/** The storage port. A store that cannot be reached rejects quickly with an `unavailable` GateError. */
export interface KeyValueStore {
  get(key: string): Promise<string | undefined>;
  /** Makes all the changes or, when a condition fails, none. They are durable once this resolves to true. */
  commit(changes: readonly KeyChange[]): Promise<boolean>;
  /** Entries whose key starts with `prefix`, in key order. */
  list(prefix: string, options?: { limit?: number; reverse?: boolean }): Promise<[key: string, value: string][]>;
  /** Adds to a counter and returns the sum. The lifetime starts when the counter is made. */
  increment(key: string, amount: number, lifetimeMs: number): Promise<number>;
  /** For a store that can fail over: the value, given only once every copy that could take over holds it too. */
  getReplicated?(key: string): Promise<string | undefined>;
  /** Rejects with `invalid-input` if what is stored would not be kept, and gives a warning if it would be kept poorly. */
  checkDurability?(): Promise<string | undefined>;
  /** Replaces each value for which `change` gives another, and keeps its lifetime. For migrations of a shared store. */
  rewrite?(change: (key: string, value: string) => string | undefined): Promise<void>;
  close(): Promise<void>;
}
