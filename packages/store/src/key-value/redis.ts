import type { KeyChange, KeyValueStore } from '@shellgate/protocol';
import { RedisConnection } from './redis-connection.ts';
import { type Durability, durabilityOf } from './redis-durability.ts';
import { INDEX_KEYS, KEY_PREFIX } from './redis-scripts.ts';

export interface RedisStore extends KeyValueStore {
  durability(): Promise<Durability>;
}

/** A store that replicas share. Nothing is loaded or connected before its first use. */
export function openRedisStore(url: string): RedisStore {
  const connection = new RedisConnection(url);
  return {
    get: (key) => connection.use(async (redis) => (await redis.get(KEY_PREFIX + key)) ?? undefined),
    commit: (changes) =>
      connection.use(async (redis) => (await redis.commitChanges(...INDEX_KEYS, ...changes.flatMap(spelled))) === 1),
    list: (prefix, { limit = -1, reverse = false } = {}) =>
      connection.use(async (redis) => {
        const entries = await redis.listEntries(...INDEX_KEYS, prefix, limit, reverse ? 'reverse' : 'forward');
        return entries as [string, string][];
      }),
    increment: (key, amount, lifetimeMs) =>
      connection.use(async (redis) =>
        Number(await redis.incrementCounter(...INDEX_KEYS, key, amount, Math.ceil(lifetimeMs))),
      ),
    durability: () => connection.use(durabilityOf),
    close: () => connection.close(),
  };
}

/** A change as the commit script takes it. */
function spelled({ key, expected, value, lifetimeMs }: KeyChange): (string | number)[] {
  const condition = expected === undefined ? 'any' : expected === null ? 'absent' : 'equal';
  const lifetime = lifetimeMs === undefined ? 'forever' : Math.ceil(lifetimeMs);
  return [key, condition, expected ?? '', value ?? '', value === null ? 'delete' : lifetime];
}
