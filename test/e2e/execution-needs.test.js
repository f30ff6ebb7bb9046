import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { agentAt } from './agent.js';

const SECRET = 'k3Jx9QvT2mZr8WbN5cLp';
const SHOW_SECRET = `const text = require('node:fs').readFileSync(['.e', 'nv'].join(''), 'utf8');
if (!text) throw new Error('API_KEY is not set');
console.log(text);`;

describe.skipIf(missing('bwrap', 'git'))('needs and worktrees (needs bwrap, git)', { timeout: 120_000 }, () => {
  test('a task keeps the secret and the port that it was granted for good, and nothing else gets them', async () => {
    const service = createServer((_, response) => response.end());
    await once(service.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void service.close().closeAllConnections());
    const { port } = service.address();
    const workspace = tempFolder({
      '.env': `API_KEY=${SECRET}\n`,
      'package.json': '{"scripts":{"test":"node --test","lint":"node --test lint.js"}}',
      'a.test.js': `${SHOW_SECRET}\nrequire('node:net').connect(${port}, '127.0.0.1').end().resume();`,
      'scratch.js': "require('./a.test.js');",
    });
    const { server, execute, passes } = await agentAt(workspace);
    const asApprover = (method, path, body) => server.request(method, path, { token: server.tokens.approver, body });

    expect((await execute('npm test')).result.hint.needs).toEqual({ secrets: [join(workspace, '.env')] });
    const { hint } = (await execute('npm test', { needs: { read: ['package.json'] } })).result;
    expect(Object.keys(hint.needs)).toEqual(['read', 'secrets']);
    const needs = { secrets: ['.env'], ports: [port] };
    const { id } = await execute('npm test', { needs });
    expect((await asApprover('GET', `/approvals/${id}`)).body.mayGrantAlways).toBe(true);
    expect((await server.cli(['approvals', 'show', id, '--url', server.url])).stdout).toMatch(
      /can read the secret.*cannot be undone/s,
    );
    await asApprover('POST', `/approvals/${id}/approve`, { grant: 'always' });
    await server.request('GET', `/executions/${id}?wait=60`);

    for (const more of [{ sessionId: 'later' }, { needs }]) {
      const { stdout } = await passes('npm test 2>&1', more);
      expect([stdout.includes('API_KEY=[REDACTED]'), stdout.includes(SECRET)]).toEqual([true, false]);
    }
    expect((await execute('cat .env')).status).toBe('pending');
    expect((await execute('npm test; node scratch.js')).result.exitCode).toBe(1);
    expect((await execute('npm run lint', { needs })).status).toBe('pending');
    for (const command of [
      'node scratch.js',
      'npm install',
      'mystery',
      'npm test && npm ci',
      'npm test; grep -r . .',
    ]) {
      const other = await execute(command, { needs });
      expect((await asApprover('POST', `/approvals/${other.id}/approve`, { grant: 'always' })).status, command).toBe(
        400,
      );
    }
    const own = await execute('npm test', { needs: { ports: [Number(new URL(server.url).port)] } });
    expect(own.evaluation).toMatchObject({ verdict: 'RED', code: 'gate.tamper' });

    const [grant] = Object.values((await asApprover('GET', '/grants')).body).flat();
    expect([grant.workspace, grant.expiresAt]).toEqual([workspace, undefined]);
    await asApprover('DELETE', `/grants/${grant.id}`);
    expect((await execute('npm test')).result.exitCode).toBe(1);
  });

  test("a file that the policy calls secret is hidden from the project's code", async () => {
    const workspace = tempFolder({ 'vault/note.txt': 'canary' });
    const policy = join(tempFolder({ 'policy.yaml': 'secretPaths: [vault]\n' }), 'policy.yaml');
    writeFiles(workspace, {
      'package.json': '{"scripts":{"test":"node --test"}}',
      'a.test.js': "console.log('size', require('fs').statSync('vault/note.txt').size)",
    });
    const { passes } = await agentAt(workspace, { env: { SHELLGATE_POLICY: policy } });
    expect((await passes('npm test')).stdout).toContain('size 0');
  });

  test('only a background command may run for over ten minutes', async () => {
    const { server } = await agentAt(tempFolder());
    const statusFor = async (background) =>
      (await server.request('POST', '/execute', { body: { command: 'true', timeoutSeconds: 3600, background } }))
        .status;
    expect([await statusFor(false), (await statusFor(true)) < 300]).toEqual([400, true]);
  });

  test('an activated environment is unseen code only to commands that start one of its programs', async () => {
    const workspace = tempFolder({ '.venv/bin/python': '', '.venv/bin/wc': '' });
    const { execute } = await agentAt(workspace);
    const env = {
      VIRTUAL_ENV: `${workspace}/.venv`,
      VIRTUAL_ENV_PROMPT: '(.venv) ',
      PATH: `${workspace}/.venv/bin:/usr/bin:/bin`,
    };
    const isUnseen = async (command) => (await execute(command, { env })).evaluation.unseenCode;
    for (const command of ['ls', 'git fetch']) expect(await isUnseen(command), command).toBe(false);
    for (const command of ['python --version', 'ls | xargs wc', 'env wc a'])
      expect(await isUnseen(command), command).toBe(true);
    writeFiles(workspace, { '.venv/bin/ssh': '' });
    expect((await execute('git fetch', { env })).status).toBe('pending');
  });

  test('a rule that allows a push covers its hook, and the upstream is set', async () => {
    const [workspace, remote] = [tempFolder(), tempFolder()];
    const policy = join(
      tempFolder({
        'policy.yaml': 'rules:\n  - { action: allow, program: git, subcommand: push, code: [git.push] }\n',
      }),
      'policy.yaml',
    );
    const { passes, git } = await agentAt(workspace, { env: { SHELLGATE_POLICY: policy } });
    git(remote, 'init', '--bare');
    await passes(`git init -b work && git commit --allow-empty -m first && git remote add origin ${remote}`);
    writeFiles(workspace, { '.git/hooks/pre-push': '#!/bin/sh\necho checked' });
    chmodSync(join(workspace, '.git/hooks/pre-push'), 0o755);
    expect((await passes('git push -u origin work')).stdout).toContain('checked');
    expect(git(workspace, 'config', 'branch.work.remote')).toBe('origin\n');
  });

  test('worktrees belong to the workspace if they were there or were allowed, and forged ones never', async () => {
    const home = tempFolder({ 'main/a': '', 'papers/thesis': 'kept' });
    const workspace = join(home, 'main');
    const { server, execute, passes, passesOnceApproved, git } = await agentAt(workspace, { env: { HOME: home } });
    git(workspace, 'init');
    git(workspace, 'commit', '--allow-empty', '-m', 'first');
    git(workspace, 'worktree', 'add', '../before');
    await sleep(30);
    const [first, second] = [{ sessionId: 'first' }, { sessionId: 'second' }];
    const verdictFor = async (command, cwd) =>
      (await server.request('POST', '/evaluate', { body: { command, ...first, context: { cwd, workspace } } })).body
        .verdict;

    const edit = await execute('echo a > ../before/a', first);
    expect(edit.result.checkpoint.changes).toEqual([{ path: 'a', change: 'added' }]);
    expect(await verdictFor('echo b > b', join(home, 'before'))).toBe('GREEN');
    expect((await server.request('POST', `/executions/${edit.id}/undo`)).body).toMatchObject({
      changes: [{ path: 'a' }],
    });
    expect(existsSync(join(home, 'before/a'))).toBe(false);
    await passesOnceApproved('git worktree add ../allowed', first);
    await passes('touch ../allowed/a', first);

    git(workspace, 'worktree', 'add', '../meanwhile');
    expect((await execute('touch ../meanwhile/a', first)).status).toBe('pending');
    mkdirSync(join(workspace, '.git/worktrees/forged'));
    writeFiles(home, {
      'main/.git/worktrees/forged/gitdir': `${home}/papers/.git\n`,
      'main/.git/worktrees/forged/commondir': '../..\n',
      'papers/.git': `gitdir: ${workspace}/.git/worktrees/forged\n`,
    });
    await sleep(30);
    await passes('touch ../meanwhile/a', second);
    for (const session of [first, second])
      expect((await execute('echo lost > ../papers/thesis', session)).status).toBe('pending');
    expect(readFileSync(join(home, 'papers/thesis'), 'utf8')).toBe('kept');
  });
});
