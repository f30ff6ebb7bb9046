import { execFileSync } from 'node:child_process';
import { openRedisStore } from '@shellgate/store';
import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { expect, onTestFinished, test } from 'vitest';
import { onRedis, RISKY } from '../support/gates.js';

/** The store as somebody who has Redis's password, and not the gate's key, can use it. */
function intruderOn(redis) {
  const store = openRedisStore(redis.url);
  onTestFinished(store.close);
  return store;
}

const withoutSignature = (_, value) => (/^[\w-]{43}\./.test(value) ? value.slice(44) : undefined);

onRedis((setUp) => {
  test('a cached verdict that was edited is asked again', async () => {
    const model = await startModelServer('RED');
    onTestFinished(model.close);
    const { gate, redis } = await setUp({ llm: model.settings() });
    await gate.evaluate({ command: 'no-such-tool' });
    await intruderOn(redis).rewrite((_, value) => value.replace('"RED"', '"GREEN"'));
    expect(await gate.evaluate({ command: 'no-such-tool' })).toMatchObject({ verdict: 'RED', tier: 'llm' });
  });

  test('a decision that was edited runs nothing, even when the mark of the format is removed', async () => {
    const { gate, another, home, redis, runs } = await setUp();
    const { id } = await gate.execute({ command: RISKY });
    await gate.close();
    const intruder = intruderOn(redis);
    await intruder.rewrite((key, value) => withoutSignature(key, value)?.replaceAll('"pending"', '"accepted"'));
    await intruder.commit([{ key: 'format', value: null }]);
    await expect(another({ home }).getExecution(id)).rejects.toMatchObject({ kind: 'not-found' });
    expect(runs()).toBe(0);
  });

  test('a store of version 1 is signed as it stands, and its entries keep their lifetimes', async () => {
    const { gate, another, redis, runs } = await setUp();
    const ended = await gate.execute({ command: 'echo kept' });
    const waiting = await gate.execute({ command: RISKY });
    await gate.close();
    const plain = intruderOn(redis);
    await plain.rewrite(withoutSignature);
    await plain.commit([{ key: 'format', value: null }]);

    const upgraded = another();
    expect(await upgraded.getExecution(ended.id)).toMatchObject({ result: { stdout: 'kept\n' } });
    await upgraded.approve(waiting.id);
    await expect.poll(runs, { timeout: 20_000 }).toBe(1);
    const lifetime = execFileSync('redis-cli', [
      '-u',
      redis.url,
      'ttl',
      `{shellgate}:v1:key:gate1/execution/${ended.id}`,
    ]);
    expect(Number(lifetime)).toBeGreaterThan(86_400);
  });

  test("replicas agree through the approver's token, and a new token loses nothing", async () => {
    const { another, redis } = await setUp();
    const store = { kind: 'redis', redisUrl: redis.url };
    const withToken = (approver, home = tempFolder()) => another({ store, home, tokens: { approver } });
    const home = tempFolder();
    const { id } = await withToken('first-token', home).execute({ command: RISKY });
    expect(await withToken('first-token').getExecution(id)).toMatchObject({ id });
    await expect(withToken('second-token').getExecution(id)).rejects.toThrow('SHELLGATE_STORE_KEY');
    expect(await withToken('second-token', home).getExecution(id)).toMatchObject({ id });
  });
});
