import { invalidInput, type KeyValueStore, type Settings } from '@shellgate/protocol';
import { openStore } from '@shellgate/store';

export interface Stores {
  /** Executions, tokens, grants and the outbox. */
  readonly state: Required<KeyValueStore>;
  /** The model's verdicts. */
  readonly cache: KeyValueStore;
  /** Replicas with other state folders may use the same state. */
  readonly isShared: boolean;
  close(): Promise<void>;
}

/** Opens nothing until a store is used. */
export function storesFor({ home, store }: Settings): Stores {
  const { kind, redisUrl, url = kind === 'redis' ? redisUrl : undefined } = store;
  if (kind === 'redis' && !url) throw invalidInput('SHELLGATE_REDIS_URL', 'is needed when the store is redis');
  const state = openStore(kind, { home, url });
  const cache =
    !redisUrl || (kind === 'redis' && redisUrl === url) ? state : openStore('redis', { home, url: redisUrl });
  return {
    state,
    cache,
    isShared: kind !== 'embedded',
    async close() {
      await Promise.all([...new Set([state, cache])].map((each) => each.close()));
    },
  };
}
