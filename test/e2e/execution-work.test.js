import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { removeTempFolders, tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';

const SUITE = `
const { test } = require('node:test');
const assert = require('node:assert');
test('serves', async () => {
  const server = require('node:http').createServer((_, response) => response.end(require('greeting')));
  await require('node:events').once(server.listen(0, '127.0.0.1'), 'listening');
  assert.equal(await (await fetch('http://127.0.0.1:' + server.address().port)).text(), 'hello');
  server.close().closeAllConnections();
});`;

/** A registry on loopback with one package. */
async function startRegistry() {
  const folder = tempFolder({
    'package/package.json': '{"name":"greeting","version":"1.0.0"}',
    'package/index.js': "module.exports = 'hello';",
  });
  const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: folder });
  const server = createServer(({ url, headers }, response) => {
    const version = { name: 'greeting', version: '1.0.0', dist: { tarball: `http://${headers.host}/greeting.tgz` } };
    const listing = { name: 'greeting', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } };
    response.end(url.endsWith('.tgz') ? tarball : JSON.stringify(listing));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

describe.skipIf(missing('bwrap'))('real work through /execute (needs bwrap)', { timeout: 120_000 }, () => {
  const names = ['files', 'node', 'repository', 'python', 'c', 'tools', 'session'];
  const folders = Object.fromEntries(names.map((name) => [name, tempFolder()]));
  const worktree = tempFolder();
  const home = tempFolder({
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
    '.toolchain/bin/greet': '#!/bin/sh\ncat "$(dirname "$0")/../share/greeting"\n',
    '.toolchain/share/greeting': 'from the tool chain\n',
    '.toolchain/versions/1': '',
    // A version manager is often a clone.
    '.toolchain/.git/HEAD': '',
  });
  let server;

  beforeAll(async () => {
    chmodSync(join(home, '.toolchain/bin/greet'), 0o755);
    const flags = [...Object.values(folders), worktree].flatMap((folder) => ['--workspace', folder]);
    // The variables that `npm test` passes down would name the real registry.
    const withoutNpm = Object.keys(process.env)
      .filter((name) => /^npm_/i.test(name))
      .map((name) => [name, undefined]);
    const env = { ...Object.fromEntries(withoutNpm), HOME: home, PATH: `${home}/.toolchain/bin:${process.env.PATH}` };
    server = await startServer({ workspace: null, flags, env });
  }, 120_000);

  afterAll(async () => {
    await server?.stop();
    removeTempFolders();
  });

  const execute = async (cwd, command, more) =>
    (await server.request('POST', '/execute', { body: { command, context: { cwd }, ...more } })).body;
  const git = (cwd, ...args) =>
    execFileSync('git', args, { cwd, env: { PATH: process.env.PATH, HOME: home }, encoding: 'utf8', stdio: 'pipe' });

  async function passes(cwd, command, more) {
    const execution = await execute(cwd, command, more);
    expect(execution, JSON.stringify(execution)).toMatchObject({
      status: 'completed',
      result: { exitCode: 0, confined: true },
    });
    return execution.result.stdout;
  }

  test('reading a file outside the workspace', async () => {
    const outside = tempFolder({ 'notes.txt': 'notes' });
    expect(await passes(folders.files, `cat ${outside}/notes.txt`)).toBe('notes');
  });

  test.skipIf(missing('ps'))('ps (needs ps)', async () => {
    expect(await passes(folders.files, 'ps aux')).toContain('ps aux');
  });

  test('npm install, then npm test with a suite that listens on loopback', async () => {
    writeFiles(home, { '.npmrc': `registry=${await startRegistry()}\n` });
    const manifest = { scripts: { test: 'node --test' }, dependencies: { greeting: '1.0.0' } };
    writeFiles(folders.node, { 'package.json': JSON.stringify(manifest), 'a.test.js': SUITE });
    expect(await passes(folders.node, 'npm install')).toContain('added 1 package');
    expect(await passes(folders.node, 'npm test')).toContain('pass 1');
    expect(existsSync(join(home, '.npm'))).toBe(false);
  });

  test.skipIf(missing('git'))('git add and git commit, also in a worktree (needs git)', async () => {
    git(folders.repository, 'init', '-q');
    writeFiles(folders.repository, { 'a.txt': 'a' });
    await passes(folders.repository, 'git add a.txt && git commit -m first');
    git(folders.repository, 'worktree', 'add', worktree, '-b', 'side');
    writeFiles(worktree, { 'b.txt': 'b' });
    await passes(worktree, 'git add -A && git commit -m second');
    expect(git(folders.repository, 'log', '--format=%s', 'side')).toBe('second\nfirst\n');
  });

  test.skipIf(missing('python3', 'pytest'))('pytest in a virtual environment (needs python3, pytest)', async () => {
    execFileSync('python3', ['-m', 'venv', '--without-pip', '--system-site-packages', '.venv'], {
      cwd: folders.python,
    });
    writeFiles(folders.python, {
      'test_a.py': "import sys\n\ndef test_a():\n    assert sys.prefix.endswith('.venv')\n",
    });
    expect(await passes(folders.python, 'source .venv/bin/activate && python -m pytest -q')).toContain('1 passed');
  });

  test.skipIf(missing('make', 'cc'))('make with cc (needs make, cc)', async () => {
    writeFiles(folders.c, {
      'a.c': '#include <stdio.h>\nint main(void) { puts("built"); }\n',
      Makefile: 'all:\n\tcc -o a a.c\n\t./a\n',
    });
    expect(await passes(folders.c, 'make')).toContain('built');
  });

  test('a tool chain in the home folder', async () => {
    writeFiles(folders.tools, {
      'package.json': '{"scripts":{"test":"node --test"}}',
      'a.test.js': "console.log(String(require('node:child_process').execFileSync('greet')));",
    });
    expect(await passes(folders.tools, 'npm test')).toContain('from the tool chain');
  });

  test('a failure names what it needs, and the repeated request passes', async () => {
    const path = join(tempFolder({ 'data.txt': 'data' }), 'data.txt');
    writeFiles(folders.tools, {
      'a.test.js': `require('node:fs').readFileSync('${path}');`,
      'package.json': '{"scripts":{"test":"node --test"}}',
    });
    const { needs } = (await execute(folders.tools, 'npm test')).result.hint;
    expect(needs).toEqual({ read: [path] });
    await passes(folders.tools, 'npm test', { needs });
  });

  test('a change is listed, and undone', async () => {
    writeFiles(folders.files, { 'a.txt': 'first' });
    const { id, result } = await execute(folders.files, 'echo second > a.txt');
    expect(result.checkpoint.changes).toEqual([{ path: 'a.txt', change: 'modified' }]);
    expect((await server.request('POST', `/executions/${id}/undo`)).status).toBe(200);
    expect(readFileSync(join(folders.files, 'a.txt'), 'utf8')).toBe('first');
    expect((await execute(folders.files, 'cat a.txt')).result.checkpoint).toBeUndefined();
  });

  test.skipIf(missing('curl'))("a session's next command reaches its dev server (needs curl)", async () => {
    const { port } = new URL(await startRegistry());
    writeFiles(folders.session, {
      'app/package.json': '{"scripts":{"dev":"node server.js"}}',
      'app/server.js': `require('node:http').createServer((_, response) => response.end(process.env.GREETING)).listen(${port}, () => console.log('ready'));`,
    });
    const inSession = { sessionId: 'dev', context: undefined };
    await passes(folders.session, 'cd app && export GREETING=hi', { sessionId: 'dev' });
    await passes(undefined, 'npm run dev > /tmp/dev.log 2>&1 &', inSession);
    await expect
      .poll(async () => (await execute(undefined, 'cat /tmp/dev.log', inSession)).result.stdout, { timeout: 30_000 })
      .toContain('ready');
    expect(await passes(undefined, `curl -s localhost:${port}`, inSession)).toBe('hi');
    expect(await passes(folders.session, `curl -s localhost:${port}`)).toContain('dist-tags');
  });
});
