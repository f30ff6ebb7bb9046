import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, FULL, inParallel, marking, onBothStores, tally } from './fleet.js';
import { seededRandom } from './random.js';

const KILLS = FULL ? 100 : 4;
const CLIENTS = 4;

onBothStores((setUp) => {
  test(`${KILLS} SIGKILLs under load lose nothing acknowledged and repeat no run`, async () => {
    const { servers, send, start, receiver, marks, records, verify } = await setUp();
    const random = seededRandom();
    const acknowledged = { verdicts: [], executions: [], approvals: [] };
    let isOver = false;

    async function client(name) {
      for (let n = 0; !isOver; n++) {
        const mark = `run-${name}-${n}`;
        const body = { command: marking(n % 3 === 0 ? 'GREEN' : 'YELLOW', mark) };
        acknowledged.verdicts.push((await send(n, '/evaluate', { body })).body.id);
        const execution = (await send(n, '/execute', { body, headers: { 'idempotency-key': mark } })).body;
        expect(execution).toMatchObject({ id: expect.any(String) });
        const { id, status } = execution;
        acknowledged.executions.push({ id, mark, wasPending: status === 'pending' });
        if (status !== 'pending') continue;
        const answer = await send(n + (n >> 1), `/approvals/${id}/approve`, { token: servers[0].tokens.approver });
        if (answer.status === 200) acknowledged.approvals.push(id);
      }
    }

    const load = Promise.all(Array.from({ length: CLIENTS }, (_, name) => client(name)));
    for (let kill = 0; kill < KILLS; kill++) {
      await sleep(random() * 600);
      const victims = [[0], [1], [0, 1]][Math.floor(random() * 3)];
      await Promise.all(victims.map((index) => servers[index].stop('SIGKILL').then(() => start(index))));
    }
    isOver = true;
    await load;

    const ends = new Map();
    await inParallel(acknowledged.executions, 8, async ({ id }) => {
      ends.set(id, (await servers[0].request('GET', `/executions/${id}?wait=120`)).body);
    });
    const runs = tally(marks());
    const recorded = new Set((await records()).map(({ id, type }) => `${id} ${type}`));
    expect(Object.values(runs).filter((count) => count > 1)).toEqual([]);
    expect(acknowledged.verdicts.filter((id) => !recorded.has(`${id} verdict`))).toEqual([]);
    expect(acknowledged.approvals.length).toBeGreaterThan(0);
    for (const id of acknowledged.approvals) {
      expect([ends.get(id).decision?.approved, recorded.has(`${id} decision`)]).toEqual([true, true]);
    }
    for (const { id, mark } of acknowledged.executions) {
      const { status } = ends.get(id);
      expect(['completed', 'interrupted']).toContain(status);
      if (status === 'completed') expect([runs[mark], recorded.has(`${id} outcome`)]).toEqual([1, true]);
      if (runs[mark]) expect(recorded).toContain(`${id} start`);
    }
    expect((await verify()).exitCode).toBe(0);

    // A message whose sender was killed waits out the time allowed for one attempt, which is too long for the short form.
    if (!FULL) return;
    const asked = acknowledged.executions.filter(({ wasPending }) => wasPending).map(({ id }) => id);
    await eventually(() => {
      const told = new Set(receiver.events.map(({ type, data }) => `${data.id} ${type}`));
      return asked.filter((id) => !told.has(`${id} approval.requested`));
    }).toEqual([]);
    console.log({ approvals: acknowledged.approvals.length, ...tally([...ends.values()].map(({ status }) => status)) });
  });
});
