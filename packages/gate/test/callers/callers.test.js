import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { describe, expect, test } from 'vitest';
import { auditOf, deployment, onBothStores, PATIENT, RISKY, refusedAs } from '../support/gates.js';

const filesHolding = (home, text) =>
  readdirSync(home, { recursive: true }).filter(
    (name) => statSync(join(home, name)).isFile() && readFileSync(join(home, name)).includes(text),
  );

onBothStores((setUp) => {
  test('a named token works on every gate from its creation to its revocation', async () => {
    const { gate, another, home } = await setUp();
    const { tokens } = another();
    const caller = { name: 'builder', role: 'agent', profile: 'ci', requestsPerMinute: 5 };
    expect(await tokens.authenticate('unknown')).toBeUndefined();
    const token = await gate.tokens.create(caller);
    expect(await tokens.authenticate(token)).toEqual(caller);
    expect(await tokens.list()).toEqual([caller]);
    expect(filesHolding(home, token)).toEqual([]);
    await refusedAs('conflict', gate.tokens.create(caller));
    await gate.tokens.revoke('builder');
    expect(await tokens.authenticate(token)).toBeUndefined();
    await refusedAs('not-found', gate.tokens.revoke('builder'));
  });

  test("the approver's default token is shown once, and can be replaced", async () => {
    const { gate, another, home } = await setUp();
    const { agent, newApprover } = await gate.tokens.ensureDefaults();
    expect(await another({ home }).tokens.ensureDefaults()).toEqual({ agent });
    expect([filesHolding(home, agent), filesHolding(home, newApprover)]).toEqual([['agent-token'], []]);
    expect(statSync(join(home, 'agent-token')).mode & 0o777).toBe(0o600);
    const replacement = await gate.tokens.rotate('approver');
    const callers = await Promise.all([agent, newApprover, replacement].map(gate.tokens.authenticate));
    expect(callers.map((caller) => caller?.role)).toEqual(['agent', undefined, 'approver']);
  });
});

describe('callers', PATIENT, () => {
  test('a configured token replaces the generated one, and the two roles cannot share one', async () => {
    const { gate, another } = deployment();
    const { newApprover } = await gate.tokens.ensureDefaults();
    const { tokens } = another({ tokens: { approver: 'configured' } });
    expect(await tokens.authenticate(newApprover)).toBeUndefined();
    expect(await tokens.authenticate('configured')).toMatchObject({ role: 'approver' });
    expect(() => another({ tokens: { agent: 'same', approver: 'same' } })).toThrow('SHELLGATE_APPROVER_TOKEN');
  });

  test("an agent cannot decide, nor see another's executions or sessions", async () => {
    const { gate } = deployment();
    const [a, b] = ['a', 'b'].map((name) => gate.as({ name, role: 'agent' }));
    await a.execute({ command: 'cd .claude', sessionId: 's' });
    const { id } = await a.execute({ command: 'no-such-tool', sessionId: 's' });
    for (const method of ['approve', 'reject', 'getApproval', 'revokeGrant', 'dropCachedVerdicts']) {
      await refusedAs('forbidden', a[method](id));
    }
    await refusedAs('forbidden', a.listApprovals());
    for (const method of ['getExecution', 'wait', 'cancel', 'undo']) await refusedAs('not-found', b[method](id));
    await refusedAs('not-found', b.stream(id).next());
    await refusedAs('not-found', b.terminateSession('s', { caller: 'a' }));
    expect([await a.listSessions(), await b.listSessions()]).toMatchObject([[{ id: 's' }], []]);
    await refusedAs('forbidden', gate.as({ name: 'boss', role: 'approver' }).execute({ command: 'pwd' }));
  });

  test('a self-approver decides its own requests only, and the audit log says so', async () => {
    const { gate, home } = deployment();
    const app = gate.as({ name: 'app', role: 'self-approve' });
    const [own, other] = await Promise.all([app, gate].map((api) => api.execute({ command: RISKY })));
    expect(await app.listApprovals()).toMatchObject([{ id: own.id }]);
    await refusedAs('not-found', app.approve(other.id));
    await gate.reject(other.id);
    await app.approve(own.id);
    expect(await app.listApprovals({ view: 'history' })).toMatchObject([{ id: own.id }]);
    expect((await auditOf(home)).filter(({ type }) => type === 'decision').at(-1)).toMatchObject({
      by: 'app',
      selfApproved: true,
    });
  });

  test("a caller's profile, workspaces and rate limit apply", async () => {
    const { another, workspace } = deployment();
    const [second, unconfigured] = [tempFolder(), tempFolder()];
    const gate = another({ workspaces: [second, workspace] });
    const workspaces = [workspace, unconfigured];
    const api = gate.as({ name: 'a', role: 'agent', profile: 'ci', workspaces, requestsPerMinute: 4 });
    expect(await api.execute({ command: RISKY })).toMatchObject({ status: 'denied' });
    for (const cwd of [second, unconfigured])
      await refusedAs('invalid-input', api.execute({ command: 'pwd', context: { cwd } }));
    await expect(api.evaluateBatch([{ command: 'pwd' }, { command: 'pwd' }])).rejects.toMatchObject({
      kind: 'rate-limited',
      retryAfterSeconds: expect.any(Number),
    });
  });

  test.each([
    ['evaluate', { command: 'a\0b' }, 'command'],
    ['evaluate', { command: 'pwd', stdin: '' }, 'stdin'],
    ['evaluateBatch', [{ command: 'pwd' }, {}], 'requests.1.command'],
    ['execute', { command: 'pwd', timeoutSeconds: 601 }, 'timeoutSeconds'],
    ['listApprovals', { view: 'all' }, 'view'],
    ['createCheckpoint', { name: '' }, 'name'],
  ])('%s refuses %j by the name of the field', async (method, input, field) => {
    await expect(deployment().gate[method](input)).rejects.toMatchObject({ kind: 'invalid-input', field });
  });
});
