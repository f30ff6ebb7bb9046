import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openRedisStore } from '../../src/index.ts';

async function storeOn(flags) {
  const redis = await startRedis(flags);
  const store = openRedisStore(redis.url);
  onTestFinished(() => store.close().then(redis.stop));
  return { redis, store };
}

describe.skipIf(missing('redis-server'))('Redis (needs redis-server)', { timeout: 30_000 }, () => {
  test('an outage is refused as unavailable, and the store recovers unaided', async () => {
    const { redis, store } = await storeOn();
    await store.commit([{ key: 'a', value: '1' }]);
    await redis.stop();
    await expect(store.get('a')).rejects.toMatchObject({ kind: 'unavailable' });
    await expect.poll(() => store.get('a').catch(String), { timeout: 10_000 }).toContain('ECONNREFUSED');
    await redis.start();
    await expect.poll(() => store.list(''), { timeout: 10_000 }).toEqual([['a', '1']]);
  });

  test.each([
    [[], { evictionPolicy: 'noeviction', persistence: 'append-only' }],
    [['--maxmemory-policy', 'allkeys-lru'], { evictionPolicy: 'allkeys-lru' }],
    [['--appendonly', 'no'], { persistence: 'none' }],
    [['--appendonly', 'no', '--save', '60', '1'], { persistence: 'snapshots' }],
    [['--appendonly', 'no', '--rename-command', 'CONFIG', ''], { persistence: 'unknown' }],
  ])('reports how it keeps keys with %j', async (flags, durability) => {
    const { store } = await storeOn(flags);
    expect(await store.durability()).toMatchObject(durability);
  });
});
