import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deployment, onRedis, PATIENT, refusedAs } from '../support/gates.js';

const commandsOf = ({ records }) => records.map(({ command }) => command);

onRedis((setUp) => {
  test('a search covers every replica, and names one whose records it cannot get', async () => {
    const { gate, another } = await setUp();
    const [near, far] = [another(), another()];
    await Promise.all([gate, near, far].map((each) => each.start()));
    // Without this file, its folder counts as another machine's.
    rmSync(join(far.settings.home, 'replica-id'));
    for (const [n, each] of [gate, far, near, far].entries()) {
      await each.evaluate({ command: `echo ${n}` });
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    const first = await gate.searchAudit({ limit: 3, since: '1h' });
    expect(commandsOf(first)).toEqual(['echo 3', 'echo 2', 'echo 1']);
    expect(await far.searchAudit({ cursor: first.next })).toMatchObject({
      records: [{ command: 'echo 0' }],
      next: null,
    });

    await Promise.all([near.close(), far.close()]);
    const rest = await gate.searchAudit();
    expect(commandsOf(rest)).toEqual(['echo 2', 'echo 0']);
    expect(rest.unreachable).toEqual([expect.stringContaining(far.settings.home)]);
  });
});

test('only approvers search, each within its own workspaces', PATIENT, async () => {
  const { gate, workspace } = deployment();
  await gate.evaluate({ command: 'ls', context: { cwd: workspace } });
  await gate.evaluate({ command: 'pwd', context: { cwd: `${workspace}-other` } });
  for (const role of ['agent', 'self-approve'])
    await refusedAs('forbidden', gate.as({ name: 'a', role }).searchAudit());
  const approver = gate.as({ name: 'a', role: 'approver', workspaces: [workspace] });
  expect(commandsOf(await approver.searchAudit({ verdict: 'green' }))).toEqual(['ls']);
  for (const query of [{ since: 'then' }, { cursor: 'x' }, { limit: 0 }, { verdict: 'blue' }, { colour: 'RED' }]) {
    await refusedAs('invalid-input', gate.searchAudit(query));
  }
});
