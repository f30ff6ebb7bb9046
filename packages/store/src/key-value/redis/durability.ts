import { invalidInput } from '@shellgate/protocol/plain';
import type { Redis } from 'ioredis';
import type { RedisConnection } from './connection.ts';

/** What a Redis server reports about keeping keys. A hosted one may decline to say: that is `unknown`. */
interface Durability {
  readonly evictionPolicy: string | undefined;
  readonly persistence: 'append-only' | 'snapshots' | 'none' | 'unknown';
}

export async function checkDurability(connection: RedisConnection): Promise<string | undefined> {
  const { evictionPolicy = 'noeviction', persistence } = await connection.use(durabilityOf);
  const refusal = (fault: string, setting: string) =>
    invalidInput('SHELLGATE_STORE', `this Redis ${fault}, so approvals could be lost. Set \`${setting}\` in Redis`);
  if (evictionPolicy !== 'noeviction') throw refusal(`evicts keys (${evictionPolicy})`, 'maxmemory-policy noeviction');
  if (persistence === 'none') throw refusal('does not persist keys', 'appendonly yes');
  if (persistence === 'append-only') return undefined;
  return 'Redis has no append-only file, so if it crashes it forgets recent approvals. Set `appendonly yes` in Redis';
}

async function durabilityOf(redis: Redis): Promise<Durability> {
  const info = await redis.info();
  const evictionPolicy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  if (/^aof_enabled:1/m.test(info)) return { evictionPolicy, persistence: 'append-only' };
  const reply = await redis.config('GET', 'save').catch(() => []);
  const schedule = Object.values(reply as object).at(-1);
  if (schedule === undefined) return { evictionPolicy, persistence: 'unknown' };
  return { evictionPolicy, persistence: schedule === '' ? 'none' : 'snapshots' };
}
