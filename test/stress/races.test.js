import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, FULL, inParallel, marking, onBothStores, tally } from './fleet.js';
import { seededRandom } from './random.js';

const APPROVALS = FULL ? 1000 : 40;

onBothStores((setUp) => {
  test(`${APPROVALS} approvals, each raced by two approves, a reject and a cancel, have one outcome`, async () => {
    const { servers, receiver, marks, records, verify } = await setUp();
    const random = seededRandom();
    const races = Array.from({ length: APPROVALS }, (_, n) => ({ mark: `run-${n}`, delays: [0, 0, 0, 0].map(random) }));

    await inParallel([...races.entries()], 8, async ([n, race]) => {
      const [here, there] = n % 2 ? servers : servers.toReversed();
      const { body } = await here.request('POST', '/execute', { body: { command: marking('YELLOW', race.mark) } });
      const decide = (server, verb) =>
        server.request('POST', `/approvals/${body.id}/${verb}`, { token: server.tokens.approver });
      const moves = [
        () => decide(here, 'approve'),
        () => decide(there, 'approve'),
        () => decide(n % 4 < 2 ? here : there, 'reject'),
        () => there.request('POST', `/executions/${body.id}/cancel`),
      ];
      race.answers = await Promise.all(moves.map((move, index) => sleep(race.delays[index] * 4).then(move)));
      const views = await Promise.all(
        servers.map((server) => server.request('GET', `/executions/${body.id}?wait=120`)),
      );
      expect(views[0].body).toEqual(views[1].body);
      race.execution = views[0].body;
    });

    await eventually(async () => (await records()).filter(({ type }) => type === 'outcome').length).toBe(APPROVALS);
    const runs = tally(marks());
    const recorded = tally((await records()).map(({ id, type }) => `${id} ${type}`));
    for (const { mark, answers, execution } of races) {
      const { id, status, decision } = execution;
      const [approve, approveAgain, reject, cancel] = answers.map((answer) => answer.status === 200);
      expect(answers.filter((answer) => answer.status !== 200 && answer.status !== 409)).toEqual([]);
      expect(approve + approveAgain).toBe(decision?.approved ? 1 : 0);
      expect(reject).toBe(status === 'rejected');
      // An approved command can still be cancelled, before its run or during it.
      expect(['completed', 'rejected', 'cancelled']).toContain(status);
      if (status === 'cancelled') expect(cancel).toBe(true);
      if (status === 'completed') expect(runs[mark]).toBe(1);
      else expect(runs[mark] ?? 0).toBeLessThanOrEqual(recorded[`${id} start`] && decision.approved ? 1 : 0);
      expect([recorded[`${id} decision`] ?? 0, recorded[`${id} outcome`]]).toEqual([decision ? 1 : 0, 1]);
    }
    await eventually(() => receiver.events.filter(({ type }) => type === 'approval.requested').length).toBe(APPROVALS);
    expect((await verify()).exitCode).toBe(0);
    if (FULL)
      console.log(
        tally(races.map(({ execution }) => `${execution.status}, approved: ${execution.decision?.approved}`)),
      );
  });
});
