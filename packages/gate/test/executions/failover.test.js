import { missing } from '@shellgate/test-support/needs';
import { redisCli, startCluster, startReplicated, startSentinelGroup } from '@shellgate/test-support/redis-groups';
import { describe, expect, onTestFinished, test } from 'vitest';
import { deployment, eventually, RISKY, refusedAs, STORE_KEY } from '../support/gates.js';

async function deployedOn(start) {
  const group = await start();
  onTestFinished(group.stop);
  return { ...group, ...deployment({ store: { kind: 'redis', redisUrl: group.url, key: STORE_KEY } }) };
}

describe.skipIf(missing('redis-server', 'redis-cli'))(
  'Redis with replicas (needs redis-server)',
  { timeout: 120_000 },
  () => {
    test.each([
      ['Sentinel', startSentinelGroup],
      ['Cluster', () => startCluster({ replicated: true })],
    ])('%s: when the primary dies, the gate recovers and a waiting command runs once', async (_, start) => {
      const { gate, primary, runs } = await deployedOn(start);
      const { id } = await gate.execute({ command: RISKY });
      // A run starts only once the replica has all that came before it.
      const pwd = () => gate.execute({ command: 'pwd' }).catch(String);
      await eventually(pwd).toMatchObject({ status: 'completed' });
      await primary.stop();
      await expect.poll(pwd, { timeout: 60_000, interval: 250 }).toMatchObject({ status: 'completed' });
      await gate.approve(id);
      expect(await gate.wait(id)).toMatchObject({ status: 'completed' });
      expect(runs()).toBe(1);
    });

    test('nothing starts while a replica lags, and an approved command waits for it', async () => {
      const { gate, replicas, runs, read } = await deployedOn(startReplicated);
      const { id } = await gate.execute({ command: RISKY });
      replicas[0].signal('SIGSTOP');
      await refusedAs('unavailable', gate.execute({ command: 'echo > green' }));
      await gate.approve(id);
      expect([runs(), read('green')]).toEqual([0, undefined]);
      replicas[0].signal('SIGCONT');
      expect(await gate.wait(id)).toMatchObject({ status: 'completed' });
      expect(runs()).toBe(1);
    });

    test('nothing starts while a replica that Sentinel could promote is cut off from the primary', async () => {
      const { gate, primary, read } = await deployedOn(startSentinelGroup);
      await redisCli(primary, 'ACL', 'SETUSER', 'default', '-psync', '-sync');
      await redisCli(primary, 'CLIENT', 'KILL', 'TYPE', 'replica');
      await refusedAs('unavailable', gate.execute({ command: 'echo > green' }));
      expect(read('green')).toBeUndefined();
    });

    test('a revocation is not reported as done until the replica has it', async () => {
      const { gate, replicas } = await deployedOn(startReplicated);
      const token = await gate.tokens.create({ name: 'leaked', role: 'agent' });
      await gate.tokens.create({ name: 'lost', role: 'agent' });
      const { id } = await gate.requestApproval({ command: RISKY, sessionId: 'a' });
      await gate.approve(id, { grant: 'session' });
      const [grant] = await gate.listGrants();
      const revocations = [() => gate.tokens.revoke('leaked'), () => gate.revokeGrant(grant.id)];
      replicas[0].signal('SIGSTOP');
      for (const revoke of [...revocations, ...revocations, () => gate.tokens.rotate('lost')])
        await refusedAs('unavailable', revoke());
      expect([await gate.tokens.authenticate(token), await gate.listGrants()]).toEqual([undefined, []]);
      replicas[0].signal('SIGCONT');
      for (const revoke of revocations) await eventually(() => revoke().catch(({ kind }) => kind)).toBe('not-found');
      await gate.tokens.revoke('lost');
    });

    test('whoever waits for a request that the store has lost is told so', async () => {
      const { gate, primary } = await deployedOn(startReplicated);
      const { id } = await gate.execute({ command: RISKY });
      const waiting = gate.wait(id);
      await gate.getExecution(id);
      await redisCli(primary, 'FLUSHALL');
      expect(await waiting).toMatchObject({ status: 'interrupted', message: expect.stringContaining('lost') });
    });
  },
);
