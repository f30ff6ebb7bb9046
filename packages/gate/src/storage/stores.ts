import { invalidInput, type KeyValueStore, type Settings } from '@shellgate/protocol';
import { openStore } from '@shellgate/store';
import { signedStore } from './signed-store.ts';
import { cacheSigner, stateSigner } from './store-key.ts';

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
export function storesFor(settings: Settings): Stores {
  const { home, store } = settings;
  const { kind, redisUrl, url = kind === 'redis' ? redisUrl : undefined } = store;
  if (kind === 'redis' && !url) throw invalidInput('SHELLGATE_REDIS_URL', 'is needed when the store is redis');
  const plain = openStore(kind, { home, url });
  // The embedded store lies in the state folder, where a key would be no safer than the entries.
  const state = kind === 'embedded' ? plain : signedStore(plain, () => stateSigner(settings, plain));
  const cache =
    !redisUrl || (kind === 'redis' && redisUrl === url)
      ? state
      : signedStore(openStore('redis', { home, url: redisUrl }), async () => cacheSigner(settings));
  return {
    state,
    cache,
    isShared: kind !== 'embedded',
    async close() {
      await Promise.all([...new Set([state, cache])].map((each) => each.close()));
    },
  };
}
