import { startRedis } from '@shellgate/test-support/redis';
import { expect, onTestFinished, test } from 'vitest';
import { deployment, eventually, onRedis, RISKY, refusedAs } from '../support/gates.js';

onRedis((setUp) => {
  test('while Redis is down verdicts go on and executions are refused, and both recover', async () => {
    const { gate, redis, runs } = await setUp();
    const { agent } = await gate.tokens.ensureDefaults();
    const { id } = await gate.execute({ command: RISKY });
    await redis.stop();
    const limited = gate.as({ ...(await gate.tokens.authenticate(agent)), requestsPerMinute: 100 });
    expect(await limited.evaluate({ command: 'pwd', sessionId: 's' })).toMatchObject({ verdict: 'GREEN' });
    await refusedAs('unavailable', limited.execute({ command: 'pwd' }));
    expect(await gate.obstacles()).toEqual([expect.stringContaining('Redis')]);
    await redis.start();
    await eventually(() => gate.obstacles()).toEqual([]);
    await gate.approve(id);
    expect(await gate.wait(id)).toMatchObject({ status: 'completed' });
    expect(runs()).toBe(1);
  });

  test('a run that ends during an outage gives its result, and is stored afterwards', async () => {
    const { gate, redis, another, read } = await setUp();
    const running = gate.execute({ command: ': > begun; sleep 1; echo done' });
    await eventually(() => read('begun')).toBe('');
    await redis.stop();
    const { id, result } = await running;
    expect(result.stdout).toBe('done\n');
    await redis.start();
    expect(await another().wait(id)).toMatchObject({ status: 'completed', result });
  });

  test('a gate starts without Redis', async () => {
    const { gate, redis } = await setUp();
    await redis.stop();
    await gate.start();
    await redis.start();
    await eventually(() => gate.obstacles()).toEqual([]);
  });

  test.each([
    [['--maxmemory-policy', 'volatile-lru'], 'evicts keys'],
    [['--appendonly', 'no'], 'does not persist'],
  ])('start-up refuses a Redis with %j', async (flags, fault) => {
    const redis = await startRedis(flags);
    onTestFinished(redis.stop);
    const { gate } = deployment({ store: { kind: 'redis', redisUrl: redis.url } });
    await expect(gate.start()).rejects.toThrow(fault);
    await refusedAs('unavailable', gate.execute({ command: 'pwd' }));
  });

  test('replicas share a rate limit', async () => {
    const { gate, another } = await setUp();
    const ask = (on) => on.as({ name: 'a', role: 'agent', requestsPerMinute: 2 }).evaluate({ command: 'pwd' });
    await Promise.all([ask(gate), ask(gate)]);
    await refusedAs('rate-limited', ask(another()));
  });
});
