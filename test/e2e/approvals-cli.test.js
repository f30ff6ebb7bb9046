import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { draftWorkspace } from './draft-workspace.js';

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });
let server;
beforeAll(async () => {
  server = await startServer({ workspace: draftWorkspace({ 'drafts/plan.md': 'a', 'notes/idea.md': 'b' }) });
});
afterAll(() => server.stop());
const submit = async (body) => (await server.request('POST', '/execute', { body })).body;
const ended = async (id) => (await server.request('GET', `/executions/${id}?wait=30`)).body;

test.skipIf(missing('git'))('lists, approves, undoes, and takes the undo back (needs git)', async () => {
  const plan = join(server.workspace, 'drafts/plan.md');
  const { id } = await submit({ command: 'rm -rf drafts', intent: 'tidy up' });
  const { stdout } = await server.cli(['approvals']);
  for (const part of [id, 'rm -rf drafts', 'tidy up', 'drafts/plan.md']) expect(stdout).toContain(part);

  expect((await server.cli(['approvals', 'approve', id])).exitCode).toBe(0);
  await ended(id);
  expect(existsSync(plan)).toBe(false);

  const undone = await server.cli(['undo']);
  expect(existsSync(plan)).toBe(true);
  await server.cli(/shellgate (undo .*)/.exec(undone.stdout)[1].split(' '));
  expect(existsSync(plan)).toBe(false);
});

test('terminal escapes stay text, and a rejection carries its comment', async () => {
  const command = "rm -rf notes; echo '\u001b[2K\r\u009b2K\u202e'";
  const { id } = await submit({ command, intent: '\u001b]0;title\u0007\nReason  none' });
  const card = (await server.cli(['approvals', 'show', id.slice(0, 8)])).stdout;
  const json = (await server.cli(['approvals', 'list', '--json'])).stdout;
  for (const hidden of '\u001b\r\u009b\u202e\u0007') expect(card + json).not.toContain(hidden);
  expect(card).toContain('‹U+001B›[2K');
  expect(JSON.parse(json)[0].command).toBe(command);

  await server.cli(['approvals', 'reject', id, '--comment', 'Keep them']);
  expect(await ended(id)).toMatchObject({ status: 'rejected', decision: { comment: 'Keep them' } });
});

test.each([
  [['approvals'], { SHELLGATE_APPROVER_TOKEN: undefined }, 'SHELLGATE_APPROVER_TOKEN'],
  [['approvals'], { SHELLGATE_APPROVER_TOKEN: 'wrong' }, 'not known'],
  [['approvals', '--url', 'nowhere'], {}, 'url'],
  [['approvals', 'approve', 'none'], {}, 'No such execution'],
])('%j with %j names the cause', async (words, env, cause) => {
  expect(await server.cli(words, { env })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
});
