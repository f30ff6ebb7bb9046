import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { code, listener, network, read, setting, write } from '../setting.js';

describe.skipIf(missing('bwrap'))('hints (needs bwrap)', () => {
  test('a file outside the sandbox is named, and its need mends the failure', async () => {
    const { run, runCode, workspace } = await setting();
    const path = join(tempFolder({ 'data.txt': 'data' }), 'data.txt');
    expect((await runCode(`cat ${path}`)).hint.needs).toEqual({ read: [path] });
    expect((await run(`cat ${path}`, [code(workspace), read(path, { recursive: true })])).stdout).toBe('data');
  });

  test('a write that no effect announced', async () => {
    const { run, workspace } = await setting();
    expect((await run('touch a')).hint.needs).toEqual({ write: [workspace] });
    expect((await run('touch a', [write(workspace, { recursive: true })])).exitCode).toBe(0);
  });

  test('a folder outside that a script writes to', async () => {
    const { run, runCode, workspace } = await setting();
    const folder = tempFolder();
    expect((await runCode(`echo a > ${folder}/a`)).hint.needs).toEqual({ write: [folder] });
    const needs = [code(workspace), write(folder, { recursive: true })];
    expect((await run(`echo a > ${folder}/a`, needs, { approved: true })).exitCode).toBe(0);
  });

  test("a server on the host's loopback", async () => {
    const { run, runCode, workspace } = await setting();
    const { port } = await listener();
    const call = `exec 3<>/dev/tcp/127.0.0.1/${port}`;
    for (const command of [`{ ${call}; } 2>/dev/null`, `(${call}) 2>&1 | tail`])
      expect((await runCode(command)).hint.needs).toEqual({ ports: [port] });
    expect((await run(call, [code(workspace), network('loopback', { access: 'send', port })])).exitCode).toBe(0);
  });

  test('a hidden .env', async () => {
    const { run, runCode, workspace } = await setting({ files: { '.env': 'API_KEY=1' } });
    const command = '. ./.env; [ -n "$API_KEY" ] || { echo "API_KEY is not set"; exit 1; }';
    const path = join(workspace, '.env');
    expect((await runCode(command)).hint.needs).toEqual({ secrets: [path] });
    expect(
      (await run(command, [code(workspace), read(path, { secret: 'credentials' })], { approved: true })).exitCode,
    ).toBe(0);
  });

  test('a build that succeeds without the secrets that it opened is told once', async () => {
    const { runCode, workspace } = await setting({ files: { '.env': 'A=1', 'other/.env': 'A=1' } });
    const needs = { secrets: [join(workspace, '.env')] };
    const hints = [];
    for (const command of ['cat .env > built', 'cat .env > built', 'test -s .env || ! cat .env'])
      hints.push((await runCode(command)).hint?.needs);
    expect(hints).toEqual([needs, undefined, needs]);
  });

  test('ordinary failures get none', async () => {
    const { runCode } = await setting({ files: { '.env': 'A=1' } });
    for (const command of [
      'exit 1',
      'echo ModuleNotFoundError; exit 1',
      'cat missing.txt',
      'cat /nowhere/at/all',
      'no-such-program',
    ]) {
      expect((await runCode(command)).hint).toBeUndefined();
    }
  });
});
