import { expect, test } from 'vitest';
import { auditOf, CANARY, onBothStores, RISKY, refusedAs } from '../support/gates.js';

const RESPELLED = [`sort -o ./${CANARY} /dev/null`, `cd .claude && echo x > settings.json`, ['rm', CANARY]];

onBothStores((setUp) => {
  test('a rejection covers other spellings, on every gate, in that session only', async () => {
    const { gate, another, workspace } = await setUp();
    const second = another();
    const request = (command, sessionId = 's') => ({ command, sessionId, context: { cwd: workspace } });
    const { id } = await gate.execute(request(RISKY));
    expect(await second.evaluate(request(RISKY))).toMatchObject({ verdict: 'YELLOW' });
    await gate.reject(id, { comment: 'leave it' });
    for (const command of RESPELLED) {
      expect(await second.evaluate(request(command))).toMatchObject({
        verdict: 'RED',
        code: 'session.already-rejected',
      });
      expect(await gate.execute(request(command))).toMatchObject({
        status: 'denied',
        message: expect.stringContaining('leave it'),
      });
    }
    expect(await gate.listApprovals()).toEqual([]);
    expect(await gate.execute(request('echo > other'))).toMatchObject({ status: 'completed' });
    expect(await gate.evaluate(request(RISKY, 'other'))).toMatchObject({ verdict: 'YELLOW' });
    expect(await gate.as({ name: 'b', role: 'agent' }).evaluate(request(RISKY))).toMatchObject({ verdict: 'YELLOW' });
  });

  test('refusals in a row pause a session until an approver resumes it', async () => {
    const { gate } = await setUp({ approvals: { pauseAfterRefusals: 3 } });
    const agent = gate.as({ name: 'a', role: 'agent' });
    const warnings = [];
    gate.on('warning', (message) => warnings.push(message));
    const send = async (command) => (await agent.execute({ command, sessionId: 's' })).status;
    await gate.reject((await agent.execute({ command: RISKY, sessionId: 's' })).id);
    const statuses = [];
    for (const command of [RISKY, 'pwd', RISKY, 'echo "', RISKY, 'pwd', RISKY, RISKY, RISKY, 'pwd']) {
      statuses.push(await send(command));
    }
    expect(statuses.flatMap((status, index) => (status === 'completed' ? index : []))).toEqual([1, 5]);
    expect(warnings).toEqual([expect.stringContaining('paused')]);
    await agent.terminateSession('s');
    await refusedAs('forbidden', agent.resumeSession('s'));
    expect(await gate.listSessions()).toMatchObject([{ id: 's', caller: 'a', paused: true }]);
    await gate.resumeSession('s');
    expect([await send('pwd'), await send(RISKY)]).toEqual(['completed', 'pending']);
  });

  test('a session grant covers the effect and its target, until it is revoked', async () => {
    const { gate, another, runs, home } = await setUp();
    const second = another();
    const send = async (command, sessionId = 's') => (await second.execute({ command, sessionId })).status;
    const { id } = await gate.execute({ command: RISKY, sessionId: 's' });
    await gate.approve(id, { grant: 'session' });
    await gate.wait(id);
    expect(await send(`echo again >> ./${CANARY}`)).toBe('completed');
    expect(await send(`${RISKY}; echo x > .claude/settings.local.json`)).toBe('pending');
    expect(await send(RISKY, 'other')).toBe('pending');
    expect(await send(`${RISKY}; echo "`)).toBe('denied');
    const [grant] = await gate.listGrants();
    expect(grant).toMatchObject({ covers: [expect.stringContaining(CANARY)], execution: id, command: RISKY });
    expect(await auditOf(home)).toContainEqual(
      expect.objectContaining({ grant: expect.objectContaining({ id: grant.id }) }),
    );
    await gate.revokeGrant(grant.id);
    expect(await send(RISKY)).toBe('pending');
    expect(runs()).toBe(2);
  });

  test("a timed grant is one caller's, never covers RED, and ends", async () => {
    const { gate, another, workspace } = await setUp();
    const ask = async (api) => (await api.evaluate({ command: RISKY, context: { cwd: workspace } })).verdict;
    const { id } = await gate.execute({ command: RISKY });
    await refusedAs('invalid-input', gate.approve(id, { grant: 'session' }));
    await gate.approve(id, { grant: { minutes: 0.04 } });
    const askers = [gate, gate.as({ name: 'b', role: 'agent' }), another({ profile: 'ci' })];
    expect(await Promise.all(askers.map(ask))).toEqual(['GREEN', 'YELLOW', 'RED']);
    await expect.poll(() => ask(gate), { timeout: 20_000 }).toBe('YELLOW');
  });

  test('a grant for an unknown program covers that very command only', async () => {
    const { gate, workspace } = await setUp();
    const request = (command) => ({ command, sessionId: 's', context: { cwd: workspace } });
    await gate.approve((await gate.requestApproval(request('no-such-tool list'))).id, { grant: 'session' });
    expect(await gate.evaluate(request('no-such-tool list'))).toMatchObject({ verdict: 'GREEN' });
    expect(await gate.evaluate(request('no-such-tool wipe'))).toMatchObject({ verdict: 'YELLOW' });
  });
});
