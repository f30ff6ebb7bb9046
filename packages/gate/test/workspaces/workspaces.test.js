import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { auditOf, CANARY, deployment, PATIENT, RISKY, refusedAs } from '../support/gates.js';

describe('a session', PATIENT, () => {
  test('has its next command judged and run with its folder and variables', async () => {
    const { gate, workspace, runs } = deployment();
    const send = (command, sessionId = 's') => gate.execute({ command, sessionId });
    await send('cd .claude && export TARGET=settings.json');
    expect(await gate.evaluate({ command: 'echo x > settings.json', sessionId: 's' })).toMatchObject({
      verdict: 'YELLOW',
    });
    expect(await send('echo x > settings.json', 'other')).toMatchObject({ status: 'completed' });
    const { id, evaluation } = await send('echo ran >> "$TARGET"');
    expect(evaluation.effects).toContainEqual(expect.objectContaining({ path: join(workspace, CANARY) }));
    await send('cd .. && export TARGET=elsewhere');
    await gate.approve(id);
    await gate.wait(id);
    expect(runs()).toBe(1);
  });

  test('ends with its runs and requests when it is terminated', async () => {
    const { gate } = deployment();
    const running = await gate.execute({ command: 'sleep 50', sessionId: 's', background: true });
    const pending = await gate.execute({ command: RISKY, sessionId: 's' });
    await gate.terminateSession('s');
    for (const { id } of [running, pending]) expect(await gate.getExecution(id)).toMatchObject({ status: 'cancelled' });
    expect(await gate.listSessions()).toEqual([]);
    await refusedAs('not-found', gate.terminateSession('s'));
  });
});

describe.skipIf(missing('git'))('a workspace (needs git)', PATIENT, () => {
  test('is restored by undo, which can be undone, and only an approver overwrites later edits', async () => {
    const { gate, workspace, read, home } = deployment({ files: { 'a.txt': 'before' } });
    const agent = gate.as({ name: 'a', role: 'agent' });
    const { id } = await agent.execute({ command: 'printf after > a.txt' });
    const { checkpointId } = await agent.undo(id);
    expect(read('a.txt')).toBe('before');
    await agent.restoreCheckpoint(checkpointId);
    expect(read('a.txt')).toBe('after');
    writeFiles(workspace, { 'a.txt': 'edited later' });
    await refusedAs('conflict', agent.undo(id));
    await refusedAs('forbidden', agent.undo(id, { force: true }));
    await gate.as({ name: 'boss', role: 'approver' }).undo(id, { force: true });
    expect(read('a.txt')).toBe('before');
    expect((await auditOf(home)).at(-1)).toMatchObject({ action: 'checkpoint.forced', by: 'boss' });
    await refusedAs('conflict', agent.undo((await agent.execute({ command: 'pwd' })).id));
  });

  test('shows its checkpoints only to callers that may work in it', async () => {
    const { gate, workspace } = deployment();
    const stranger = gate.as({ name: 'b', role: 'agent', workspaces: [] });
    const checkpoint = await gate.createCheckpoint({ name: 'start' });
    expect([await gate.listCheckpoints(), await stranger.listCheckpoints()]).toEqual([[checkpoint], []]);
    await refusedAs('not-found', stranger.restoreCheckpoint(checkpoint.id));
    await refusedAs('forbidden', stranger.createCheckpoint({ name: 'x', workspace }));
  });

  test('makes an approval stale when more would be lost than was shown', async () => {
    const { gate, workspace, read } = deployment({ files: { 'scratch/shown.txt': '', 'scratch/kept.txt': '' } });
    execFileSync('git', ['init', '--quiet', workspace]);
    execFileSync('git', ['-C', workspace, 'add', 'scratch/kept.txt']);
    const { id } = await gate.execute({ command: 'rm -r scratch' });
    writeFiles(workspace, { 'scratch/later.txt': 'new work' });
    await gate.approve(id);
    expect(await gate.wait(id)).toMatchObject({ status: 'stale', message: expect.stringContaining('later.txt') });
    expect(read('scratch/later.txt')).toBe('new work');
  });
});
