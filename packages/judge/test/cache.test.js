import { openEmbeddedStore, openRedisStore } from '@shellgate/store';
import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { caseOf, closing, GATE_SECRET, judgeWith, setUp } from './setup.js';

async function redisStore() {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  return { redis, store: await closing(openRedisStore(redis.url)) };
}

function contract(openStore) {
  async function replicas(settings) {
    const [server, store] = [await closing(startModelServer()), await openStore()];
    const [one, other] = [1, 2].map(() => judgeWith({ ...server.settings(), ...settings }, store));
    return { server, store, one, other };
  }

  test('50 identical requests at each of two replicas cost one call, paid for once', async () => {
    const { server, one, other } = await replicas();
    const opinions = await Promise.all(Array.from({ length: 100 }, (_, n) => (n % 2 ? one : other).review(caseOf())));
    expect(server.requests).toHaveLength(1);
    expect(opinions.filter(({ reply }) => reply.verdict === 'GREEN')).toHaveLength(100);
    expect(opinions.filter(({ usage }) => usage)).toHaveLength(1);
  });

  test('a verdict can be listed and dropped, and holds no secret', async () => {
    const { one, other } = await replicas();
    const { cacheKey } = await one.review(caseOf({ command: `frob ${GATE_SECRET}` }));
    await one.review(caseOf());
    const listed = await other.listCached();
    expect(listed).toContainEqual(expect.objectContaining({ key: cacheKey, verdict: 'GREEN', model: one.model }));
    expect(JSON.stringify(listed)).not.toContain(GATE_SECRET);
    expect([await other.dropCached(cacheKey), await other.dropCached(cacheKey), await other.dropCached()]).toEqual([
      1, 0, 1,
    ]);
    expect((await one.review(caseOf())).tier).toBe('llm');
  });

  test('a verdict expires', async () => {
    const { server, one } = await replicas({ cacheSeconds: 0.2 });
    await vi.waitUntil(async () => (await one.review(caseOf())) && server.requests.length === 2, 30_000);
  });

  test('a damaged entry is asked again', async () => {
    const { store, one } = await replicas();
    const { cacheKey } = await one.review(caseOf());
    await store.commit([{ key: `llm:v1:verdict:${cacheKey}`, value: '{"verdict":"GREEN"' }]);
    expect((await one.review(caseOf())).tier).toBe('llm');
  });
}

describe('in the embedded store', () => contract(() => closing(openEmbeddedStore(tempFolder()))));

describe.skipIf(missing('redis-server'))('in Redis (needs redis-server)', () => {
  contract(async () => (await redisStore()).store);

  test('with Redis down the model still answers, within its budget', async () => {
    const [{ redis, store }, server] = [await redisStore(), await closing(startModelServer())];
    await redis.stop();
    const judge = judgeWith({ ...server.settings(), dailyTokens: 100 }, store);
    expect((await judge.review(caseOf())).tier).toBe('llm');
    expect((await judge.review(caseOf())).cause).toContain('budget');
  });
});

test('everything that could change a verdict changes its key', async () => {
  const { judge, server, store } = await setUp();
  const variants = [
    {},
    { command: 'frob --token=ghp_aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa' },
    { command: 'frob --token=ghp_bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb' },
    { intent: 'Something else' },
    { stdin: 'y' },
    { env: { MODE: 'prod' } },
    { context: { ...caseOf().context, cwd: '/srv/app/data' } },
    { scripts: [{ path: 'a.sh', content: 'one' }] },
    { scripts: [{ path: 'a.sh', content: 'two' }] },
    { profile: 'production' },
    { guidance: 'frob is ours.' },
    { policyVersion: 'p2' },
  ];
  for (const variant of variants) expect((await judge.review(caseOf(variant))).tier).toBe('llm');
  expect((await judge.review(caseOf())).tier).toBe('cache');
  expect((await judgeWith({ ...server.settings(), model: 'other' }, store).review(caseOf())).tier).toBe('llm');
});
