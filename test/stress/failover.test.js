import { setTimeout as sleep } from 'node:timers/promises';
import { missing } from '@shellgate/test-support/needs';
import { redisCli, startCluster, startSentinelGroup } from '@shellgate/test-support/redis-groups';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, FULL, fleet, inParallel, marking, tally } from './fleet.js';

const CLIENTS = FULL ? 8 : 2;
const RUNS_EACH_SIDE = FULL ? 200 : 10;

const sentinel = () => startSentinelGroup({ replicas: 2, sentinels: 3 });
const cluster = () => startCluster({ replicated: true });

const EVENTS = [
  ["Sentinel's primary is killed", sentinel, ({ primary }) => primary.stop()],
  ["a Cluster's primary is killed", cluster, ({ primary }) => primary.stop()],
  [
    'Sentinel is told to fail over',
    sentinel,
    ({ sentinels }) => redisCli(sentinels[0], 'SENTINEL', 'FAILOVER', 'gate').then(() => sleep(2000)),
  ],
  [
    'a Cluster is told to fail over',
    cluster,
    ({ replicas }) => redisCli(replicas[0], 'CLUSTER', 'FAILOVER').then(() => sleep(500)),
  ],
  ["Sentinel's primary freezes, and comes back", sentinel, ({ primary }) => freeze(primary, 8000)],
  ['a node of a Cluster of three restarts', startCluster, ({ primary }) => primary.stop().then(primary.start)],
];

async function freeze(server, ms) {
  server.signal('SIGSTOP');
  await sleep(ms);
  server.signal('SIGCONT');
}

describe.skipIf(missing('redis-server', 'redis-cli'))('under load (needs redis-server)', { timeout: 600_000 }, () => {
  test.each(EVENTS.slice(0, FULL ? undefined : 1))(
    '%s: nothing runs twice, and the gates recover',
    async (name, start, disturb) => {
      const group = await start();
      onTestFinished(group.stop);
      const { servers, send, marks } = await fleet({ SHELLGATE_STORE: 'redis', SHELLGATE_REDIS_URL: group.url });
      const approve = (n, id) => send(n, `/approvals/${id}/approve`, { token: servers[0].tokens.approver });
      const submitted = [];
      let isOver = false;

      async function client(client) {
        for (let n = 0; !isOver; n++) {
          const mark = `run-${client}-${n}`;
          const body = { command: marking(n % 3 === 0 ? 'GREEN' : 'YELLOW', mark) };
          const { id, status } = (await send(n, '/execute', { body, headers: { 'idempotency-key': mark } })).body;
          submitted.push({ id, mark });
          if (status === 'pending') await approve(n >> 1, id);
        }
      }

      const load = Promise.all(Array.from({ length: CLIENTS }, (_, index) => client(index)));
      await eventually(() => marks().length).toBeGreaterThan(RUNS_EACH_SIDE);
      await disturb(group);
      const before = marks().length;
      await eventually(() => marks().length).toBeGreaterThan(before + RUNS_EACH_SIDE);
      isOver = true;
      await load;

      const ends = [];
      await inParallel(submitted, 8, async ({ id, mark }) => {
        // A decision that the failover lost is taken again, as a person would.
        await approve(0, id);
        const { status, body } = await servers[0].request('GET', `/executions/${id}?wait=60`);
        ends.push({ mark, status: status === 404 ? 'lost' : body.status });
      });
      const runs = tally(marks());
      expect(Object.values(runs).filter((count) => count > 1)).toEqual([]);
      for (const { mark, status } of ends) {
        expect(['completed', 'interrupted', 'lost']).toContain(status);
        if (status !== 'interrupted') expect([mark, runs[mark]]).toEqual([mark, status === 'lost' ? undefined : 1]);
      }
      for (const server of servers) expect((await server.request('GET', '/readyz')).status).toBe(200);
      if (FULL) console.log(name, tally(ends.map(({ status }) => status)));
    },
  );
});
