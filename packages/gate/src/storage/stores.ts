import { join } from 'node:path';
import { invalidInput, type KeyValueStore, type Settings } from '@shellgate/protocol';
import { type Durability, openEmbeddedStore, openRedisStore } from '@shellgate/store';

export interface Stores {
  /** Executions, tokens, grants and the outbox. */
  readonly state: KeyValueStore;
  /** The model's verdicts. */
  readonly cache: KeyValueStore;
  /** Rejects if the state would not be kept, and gives a warning if it would be kept poorly. */
  checkDurability(): Promise<string | undefined>;
  close(): Promise<void>;
}

/** Opens nothing until a store is used. */
export function storesFor({ home, store: { kind, redisUrl } }: Settings): Stores {
  if (kind === 'redis' && !redisUrl) throw invalidInput('SHELLGATE_REDIS_URL', 'is needed when the store is redis');
  const embedded = openEmbeddedStore(join(home, 'store'));
  const redis = redisUrl ? openRedisStore(redisUrl) : undefined;
  const shared = kind === 'redis' ? redis : undefined;
  return {
    state: shared ?? embedded,
    cache: redis ?? embedded,
    checkDurability: async () => shared && warningFor(await shared.durability()),
    async close() {
      await Promise.all([embedded.close(), redis?.close()]);
    },
  };
}

function warningFor({ evictionPolicy = 'noeviction', persistence }: Durability): string | undefined {
  const refusal = (fault: string, setting: string) =>
    invalidInput('SHELLGATE_STORE', `this Redis ${fault}, so approvals could be lost. Set \`${setting}\` in Redis`);
  if (evictionPolicy !== 'noeviction') throw refusal(`evicts keys (${evictionPolicy})`, 'maxmemory-policy noeviction');
  if (persistence === 'none') throw refusal('does not persist keys', 'appendonly yes');
  if (persistence === 'append-only') return undefined;
  return 'Redis has no append-only file, so if it crashes it forgets recent approvals. Set `appendonly yes` in Redis';
}
