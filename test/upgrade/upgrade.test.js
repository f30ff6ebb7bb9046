import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { runCli } from '@shellgate/test-support/cli';
import { missing } from '@shellgate/test-support/needs';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { createGate } from '../../dist/index.js';

// Written by commit 2cae1de through record.js. Its records hold absolute paths, so it is unpacked where it was made.
const { root, writtenAt, token, ids, files } = JSON.parse(
  gunzipSync(readFileSync(new URL('version-1.json.gz', import.meta.url))),
);
const [home, workspace] = [join(root, 'state'), join(root, 'project')];
const read = (name) => readFileSync(join(workspace, name), 'utf8');
const cli = (...words) => runCli(words, { cwd: root, env: { SHELLGATE_HOME: home, HOME: join(root, 'home') } });

describe.skipIf(missing('git'))('a state folder of version 1 (needs git)', { timeout: 60_000 }, () => {
  let gate;
  let agent;

  beforeAll(async () => {
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root);
    for (const [path, mode, content] of files.toSorted()) {
      if (content === null) mkdirSync(join(root, path), { mode, recursive: true });
      else writeFileSync(join(root, path), Buffer.from(content, 'base64'), { mode });
    }
    vi.useFakeTimers({ toFake: ['Date'], now: writtenAt + 1000, shouldAdvanceTime: true });
    gate = createGate({ home, workspaces: [workspace], environment: {} });
    agent = gate.as(await gate.tokens.authenticate(token));
  });

  afterAll(async () => {
    await gate?.close();
    vi.useRealTimers();
    rmSync(root, { recursive: true, force: true });
  });

  test('keeps its tokens', async () => {
    expect(await gate.tokens.authenticate(token)).toMatchObject({ name: 'builder', role: 'agent' });
  });

  test('keeps its policy', async () => {
    expect(await agent.evaluate({ command: 'git commit --no-verify' })).toMatchObject({ code: 'policy.deny' });
    expect(await agent.evaluate({ command: 'acme status' })).toMatchObject({ verdict: 'GREEN' });
  });

  test('keeps its grant', async () => {
    expect(await gate.listGrants()).toMatchObject([{ caller: 'builder' }]);
    expect(await agent.evaluate({ command: 'touch migrations/2.sql' })).toMatchObject({ code: 'grant.allowed' });
  });

  test('undoes a run, and restores a named checkpoint', async () => {
    expect(await agent.getExecution(ids.removal)).toMatchObject({ result: { stdout: 'removed\n' } });
    await agent.undo(ids.removal);
    expect(read('notes.md')).toBe('the only copy\n');
    await gate.restoreCheckpoint(ids.checkpoint, { force: true });
    expect(read('draft.md')).toBe('first\n');
  });

  test('runs a waiting request once it is approved', async () => {
    expect(await gate.listApprovals()).toMatchObject([{ id: ids.waiting }]);
    await gate.approve(ids.waiting);
    expect(await gate.wait(ids.waiting)).toMatchObject({ status: 'completed' });
    expect(read('migrations/3.sql')).toBe('approved\n');
  });

  test('has its whole audit log, with the new records in the same chain', async () => {
    const { records } = await gate.searchAudit({ grep: 'notes.md' });
    expect(records).toContainEqual(
      expect.objectContaining({ type: 'verdict', command: 'rm notes.md && echo removed' }),
    );
    expect(await cli('audit', 'verify')).toMatchObject({ exitCode: 0 });
  });

  test('replays a dataset with the answers that were recorded', async () => {
    const { stdout } = await cli(
      'replay',
      'dataset.jsonl',
      '--answers',
      'answers.jsonl',
      '--json',
      '--max-needless',
      '0',
    );
    expect(JSON.parse(stdout).checks).toContainEqual(expect.objectContaining({ found: '0 of 1', passed: true }));
  });
});
