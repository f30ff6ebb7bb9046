import type { KeyChange, KeyValueStore } from '@shellgate/protocol';
import { GateError, invalidInput, parseRedisUrl, REDIS_URL_FORMS } from '@shellgate/protocol/plain';
import type { StoreAddress } from '../open.ts';
import { checkDurability } from '../redis/durability.ts';
import { BARRIER_KEY, INDEX_KEYS, KEY_PREFIX } from '../redis/scripts.ts';
import { Topology } from '../redis/topology.ts';

const REPLICATION_MS = 1000;
const REWRITTEN_AT_ONCE = 32;

export const open = ({ url = '' }: StoreAddress): KeyValueStore => openRedisStore(url);

/** A store that replicas share. Nothing is loaded or connected before its first use. */
export function openRedisStore(text: string): Required<KeyValueStore> {
  const url = parseRedisUrl(text);
  if (!url) throw invalidInput('SHELLGATE_STORE_URL', `must be ${REDIS_URL_FORMS}`);
  const topology = new Topology(url);
  const connection = topology.connectToPrimary();
  // WAIT holds up every command behind it, so it has a connection of its own.
  const waiting = topology.connectToPrimary();

  async function getReplicated(key: string): Promise<string | undefined> {
    const { value, missing } = await waiting.use(async (redis) => {
      // WAIT covers the last write of its own connection, and with it every earlier write of the others.
      const [needed, value] = await Promise.all([
        url?.options.wait === 'false' ? 0 : topology.countReplicas(redis),
        redis.get(KEY_PREFIX + key),
        redis.set(BARRIER_KEY, ''),
      ]);
      return { value, missing: needed > 0 ? needed - (await redis.wait(needed, REPLICATION_MS)) : 0 };
    });
    if (missing <= 0) return value ?? undefined;
    const message = `${missing} of Redis's replicas did not confirm it in time, so a failover could repeat it`;
    throw new GateError('unavailable', message, { retryAfterSeconds: 1 });
  }

  const rewrite: Required<KeyValueStore>['rewrite'] = (change) =>
    connection.use(async (redis) => {
      const pageFrom = (start: string) => redis.zrangebylex(INDEX_KEYS[0], start, '+', 'LIMIT', 0, REWRITTEN_AT_ONCE);
      async function rewriteOne(key: string): Promise<void> {
        const value = await redis.get(KEY_PREFIX + key);
        const changed = value !== null && change(key, value);
        if (changed) await redis.replaceValue(...INDEX_KEYS, key, value, changed);
      }
      for (let keys = await pageFrom('-'); keys.length > 0; keys = await pageFrom(`(${keys.at(-1)}`))
        await Promise.all(keys.map(rewriteOne));
    });

  return {
    rewrite,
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
    getReplicated,
    checkDurability: () => checkDurability(connection),
    close: () => topology.close(),
  };
}

/** A change as the commit script takes it. */
function spelled({ key, expected, value, lifetimeMs }: KeyChange): (string | number)[] {
  const condition = expected === undefined ? 'any' : expected === null ? 'absent' : 'equal';
  const lifetime = lifetimeMs === undefined ? 'forever' : Math.ceil(lifetimeMs);
  return [key, condition, expected ?? '', value ?? '', value === null ? 'delete' : lifetime];
}
