import { setTimeout as sleep } from 'node:timers/promises';
import { startModelServer } from '@shellgate/test-support/model-server';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, FULL, fleet, inParallel, tally } from './fleet.js';
import { gaugesOf, quantile } from './gauges.js';
import { mixedLoad, slowOpinion } from './mixed-load.js';
import { seededRandom } from './random.js';

const SECONDS = FULL ? 600 : 8;
const RESTARTS = FULL ? 12 : 1;
const SAMPLES = FULL ? 200 : 8;
/** Idle connections come and go. */
const SPARE_DESCRIPTORS = 12;

test.skipIf(process.platform !== 'linux' || missing('redis-server', 'pgrep'))(
  `${SECONDS} s of mixed load with a slow model, a failing receiver and Redis restarts (needs Linux, redis-server, pgrep)`,
  { timeout: (SECONDS + 300) * 1000 },
  async () => {
    const random = seededRandom();
    const redis = await startRedis(['--appendfsync', 'always']);
    onTestFinished(redis.stop);
    const model = await startModelServer(slowOpinion(random));
    onTestFinished(model.close);
    const deployed = await fleet({ SHELLGATE_STORE: 'redis', SHELLGATE_REDIS_URL: redis.url }, model.variables());
    const { servers, receiver } = deployed;
    receiver.answer = () => ({ status: random() < 0.3 ? 500 : 204 });

    const samples = [];
    const [seen] = await Promise.all([
      mixedLoad(deployed, Date.now() + SECONDS * 1000),
      spread(SAMPLES, async () => samples.push(await Promise.all(servers.map(gaugesOf)))),
      spread(RESTARTS, async () => {
        await redis.stop();
        await sleep(500 + random() * 2000);
        await redis.start();
      }),
    ]);
    receiver.answer = () => ({ status: 204 });

    expect(seen.wrong).toEqual([]);
    expect(tally(seen.verdicts.map(({ tier }) => tier)).llm).toBeGreaterThan(0);
    const statuses = await expectNothingLost(deployed, seen);
    const held = [];
    for (const [index, server] of servers.entries()) {
      held.push(
        await expectNothingLeaked(
          server,
          samples.map((pair) => pair[index]),
        ),
      );
    }
    if (!FULL) return;
    const smallMs = [0.5, 0.99, 1].map((share) => quantile(seen.smallMs, share));
    const webhooks = { attempts: receiver.attempts.length, delivered: receiver.events.length };
    console.dir(
      { tiers: tally(seen.verdicts.map(({ tier }) => tier)), statuses, webhooks, smallMs, held },
      { depth: 4 },
    );
  },
);

async function spread(times, action) {
  const startedAt = Date.now();
  for (let n = 0; n < times; n++) {
    await sleep(Math.max(0, startedAt + ((n + 0.5) * SECONDS * 1000) / times - Date.now()));
    await action();
  }
}

async function expectNothingLost({ servers, receiver, marks, records, verify }, { verdicts, executions }) {
  await inParallel(executions, 4, async (execution) => {
    const path = `/executions/${execution.id}?wait=60`;
    await eventually(async () => {
      execution.status = (await servers[0].request('GET', path)).body.status;
      return execution.status;
    }).toBeOneOf(execution.decision === 'reject' ? ['rejected'] : ['completed', 'interrupted']);
  });
  const runs = tally(marks());
  const recorded = new Set((await records()).map(({ id, type }) => `${id} ${type}`));
  expect(verdicts.filter(({ id }) => !recorded.has(`${id} verdict`))).toEqual([]);
  for (const { id, mark, status } of executions) {
    expect(runs[mark] ?? 0).toBeOneOf({ completed: [1], rejected: [0], interrupted: [0, 1] }[status]);
    if (runs[mark]) expect(recorded.has(`${id} start`)).toBe(true);
  }
  await eventually(() => {
    const told = new Set(receiver.events.map(({ type, data }) => `${data.id} ${type}`));
    const wasTold = (id) => told.has(`${id} approval.requested`) && told.has(`${id} approval.decided`);
    return executions.filter(({ id, decision }) => decision && !wasTold(id));
  }).toEqual([]);
  expect((await verify()).exitCode).toBe(0);
  return tally(executions.map(({ status }) => status));
}

/** Compares the end with the second quarter, by which time everything has been loaded. Low points skip garbage. */
async function expectNothingLeaked(server, samples) {
  const quarter = (n, name) => samples.slice(((n - 1) * SAMPLES) / 4, (n * SAMPLES) / 4).map((sample) => sample[name]);
  const [heapMb, residentMb, descriptors, children] = ['heapMb', 'residentMb', 'descriptors', 'children'].map((name) =>
    [2, 3, 4].map((n) => quantile(quarter(n, name), name === 'heapMb' ? 0 : 0.5)),
  );
  const atRest = (name) => eventually(async () => (await gaugesOf(server))[name]);
  await atRest('children').toBeLessThanOrEqual(Math.max(children[0], 1));
  await atRest('descriptors').toBeLessThanOrEqual(descriptors[0] + SPARE_DESCRIPTORS);
  if (FULL) expect(heapMb.at(-1)).toBeLessThan(heapMb[0] * 1.25);
  if (FULL) expect(residentMb.at(-1)).toBeLessThan(residentMb[0] * 1.25);
  return { heapMb, residentMb, descriptors, children, atRest: await gaugesOf(server) };
}
