import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, FULL, marking, onBothStores, tally } from './fleet.js';

const SECONDS = FULL ? 60 : 1;

onBothStores((setUp) => {
  test(`a receiver that is down for ${SECONDS} s gets every message afterwards`, async () => {
    const { servers, receiver } = await setUp();
    const requests = 2 * SECONDS;
    await receiver.stop();
    for (let n = 0; n < requests; n++) {
      const { request, tokens } = servers[n % 2];
      const { body } = await request('POST', '/execute', { body: { command: marking('YELLOW', n) } });
      await request('POST', `/approvals/${body.id}/approve`, { token: tokens.approver });
      await sleep(500);
    }
    await receiver.start();
    await eventually(() => tally(receiver.events.map(({ type }) => type))).toEqual({
      'approval.requested': requests,
      'approval.decided': requests,
      'execution.completed': requests,
    });
    expect(new Set(receiver.attempts.map(({ headers }) => headers['webhook-id'])).size).toBe(3 * requests);
  });
});
