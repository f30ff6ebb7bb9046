import { readdirSync } from 'node:fs';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { startCluster, startSentinelGroup } from '@shellgate/test-support/redis-groups';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openStore } from '../../src/index.ts';

const ADAPTERS = readdirSync(new URL('../../src/key-value/adapters', import.meta.url));

// A new adapter is tested here as soon as its file exists, against the server that SHELLGATE_STORE_URL names.
describe.each(ADAPTERS.map((file) => file.replace('.ts', '')).filter((kind) => kind !== 'redis'))('%s', (kind) => {
  const address = { home: tempFolder(), url: process.env.SHELLGATE_STORE_URL };
  behavesAsAStore(() => openStore(kind, address));
});

describe.skipIf(missing('redis-server', 'redis-cli')).each([
  ['one server', startRedis],
  ['Sentinel', startSentinelGroup],
  ['Cluster', startCluster],
])('redis, as %s (needs redis-server)', (_, start) => {
  let redis;
  beforeAll(async () => {
    redis = await start();
    return redis.stop;
  }, 90_000);
  behavesAsAStore(() => openStore('redis', { url: redis.url }));
});

function behavesAsAStore(open) {
  let store;
  beforeAll(() => {
    store = open();
  });
  afterAll(() => store.close());
  const keysOf = async (...query) => (await store.list(...query)).map(([key]) => key);

  test.each(['', 'plain', 'é 🙂 \0 "\\\n', 'x'.repeat(2 ** 20)])('keeps and deletes text %#', async (value) => {
    await store.commit([{ key: 'text', value }]);
    expect(await store.get('text')).toBe(value);
    expect(await store.getReplicated('text')).toBe(value);
    await store.commit([{ key: 'text', expected: value, value: null }]);
    expect(await store.get('text')).toBeUndefined();
  });

  test('makes all changes or none', async () => {
    const first = { key: 'all/a', expected: null, value: '1' };
    expect(await store.commit([first, { key: 'all/b', expected: '', value: '2' }])).toBe(false);
    expect(await store.list('all/')).toEqual([]);
    expect(await store.commit([first, { key: 'all/b', value: '2' }])).toBe(true);
    expect(await store.commit([first])).toBe(false);
    expect(await keysOf('all/')).toEqual(['all/a', 'all/b']);
  });

  test('lets one of many racing changes win', async () => {
    const race = Array.from({ length: 50 }, (_, n) => store.commit([{ key: 'race', expected: null, value: `${n}` }]));
    const won = await Promise.all(race);
    expect(won.filter(Boolean)).toHaveLength(1);
    expect(await store.get('race')).toBe(`${won.indexOf(true)}`);
  });

  test('lists by prefix, in either order, up to a limit', async () => {
    const keys = ['l/', ...Array.from({ length: 450 }, (_, n) => `l/${1000 + n}`), 'l/é'];
    await store.commit(['l', 'l0', ...keys].map((key) => ({ key, value: key })));
    expect(await store.list('l/')).toEqual(keys.map((key) => [key, key]));
    expect(await keysOf('l/', { reverse: true })).toEqual(keys.toReversed());
    expect(await keysOf('l/', { reverse: true, limit: 2 })).toEqual(['l/é', 'l/1449']);
    expect(await keysOf('', { limit: 1 })).toHaveLength(1);
  });

  test('forgets an entry after its lifetime, unless it was written again', async () => {
    await store.commit(['t/kept', 't/short'].map((key) => ({ key, value: 'v', lifetimeMs: 200.5 })));
    await store.commit([{ key: 't/kept', value: 'v' }]);
    await expect.poll(() => store.get('t/short'), { timeout: 5000 }).toBeUndefined();
    expect(await keysOf('t/')).toEqual(['t/kept']);
    expect(await store.commit([{ key: 't/short', expected: null, value: 'again' }])).toBe(true);
    expect(await keysOf('t/')).toEqual(['t/kept', 't/short']);
  });

  test('counts without losing a step, for the lifetime that the counter was made with', async () => {
    const sums = await Promise.all(Array.from({ length: 20 }, () => store.increment('count', 2, 60_000)));
    expect(Math.max(...sums)).toBe(40);
    await store.increment('window', 1, 100);
    await expect.poll(() => store.increment('window', 0, 60_000), { timeout: 5000 }).toBe(0);
  });

  test('keeps its entries when reopened, and refuses calls once closed', async () => {
    await store.commit([{ key: 'durable', value: 'yes' }]);
    await store.close();
    await expect(store.get('durable')).rejects.toMatchObject({ kind: 'unavailable' });
    store = open();
    expect(await store.get('durable')).toBe('yes');
  });
}
