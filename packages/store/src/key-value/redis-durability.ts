import type { Redis } from 'ioredis';

/** What a Redis server reports about keeping keys. A hosted one may decline to say: that is `unknown`. */
export interface Durability {
  readonly evictionPolicy: string | undefined;
  readonly persistence: 'append-only' | 'snapshots' | 'none' | 'unknown';
}

export async function durabilityOf(redis: Redis): Promise<Durability> {
  const info = await redis.info();
  const evictionPolicy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  if (/^aof_enabled:1/m.test(info)) return { evictionPolicy, persistence: 'append-only' };
  const reply = await redis.config('GET', 'save').catch(() => []);
  const schedule = Object.values(reply as object).at(-1);
  if (schedule === undefined) return { evictionPolicy, persistence: 'unknown' };
  return { evictionPolicy, persistence: schedule === '' ? 'none' : 'snapshots' };
}
