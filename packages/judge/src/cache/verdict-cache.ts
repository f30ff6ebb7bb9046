import { CachedVerdict, type KeyValueStore, type ModelReply } from '@shellgate/protocol';
import { ifStoreAnswers } from '../limits/within.ts';

export interface VerdictCache {
  get(key: string, until: number): Promise<ModelReply | undefined>;
  put(entry: Omit<CachedVerdict, 'expiresAt'>, until: number): Promise<void>;
  list(): Promise<CachedVerdict[]>;
  drop(key?: string): Promise<number>;
}

const PREFIX = 'llm:v1:verdict:';

/** Judging goes on while the store is down; listing and dropping fail, so that nobody believes a verdict gone. */
export function createVerdictCache(store: KeyValueStore, lifetimeMs: number): VerdictCache {
  return {
    async get(key, until) {
      const [entry] = lifetimeMs > 0 ? decode(await ifStoreAnswers(until, () => store.get(PREFIX + key))) : [];
      // An old entry that was put back still has a good signature.
      if (!entry || Date.parse(entry.expiresAt) < Date.now()) return undefined;
      return { verdict: entry.verdict, reason: entry.reason, suggestion: entry.suggestion };
    },
    async put(entry, until) {
      if (lifetimeMs === 0) return;
      const value = JSON.stringify({ ...entry, expiresAt: new Date(Date.now() + lifetimeMs).toISOString() });
      await ifStoreAnswers(until, () => store.commit([{ key: PREFIX + entry.key, value, lifetimeMs }]));
    },
    async list() {
      return (await store.list(PREFIX)).flatMap(([, value]) => decode(value));
    },
    async drop(key) {
      if (key !== undefined && (await store.get(PREFIX + key)) === undefined) return 0;
      const keys = key === undefined ? (await store.list(PREFIX)).map(([stored]) => stored) : [PREFIX + key];
      if (keys.length > 0) await store.commit(keys.map((stored) => ({ key: stored, value: null })));
      return keys.length;
    },
  };
}

/** A damaged entry counts as none. */
function decode(value: string | undefined): CachedVerdict[] {
  try {
    return value === undefined ? [] : [CachedVerdict.parse(JSON.parse(value))];
  } catch {
    return [];
  }
}
