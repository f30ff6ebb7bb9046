import { chmodSync, linkSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { code, listener, network, PATIENTLY, setting, sleeper, write } from '../setting.js';

const SERVER = `require('node:http').createServer((_, answer) => answer.end('from the session')).listen(+process.argv[2], process.argv[3])`;
const inSession = { sessionKey: 'a' };
const textAt = (url) =>
  fetch(url).then(
    (answer) => answer.text(),
    () => 'unreachable',
  );

async function freePort() {
  const { port, server } = await listener();
  server.close();
  return port;
}

describe.skipIf(missing('bwrap'))("a session's ports and jobs (needs bwrap)", () => {
  async function serving(port, address = '127.0.0.1') {
    const made = await setting({ files: { 'server.js': SERVER } });
    await made.runCode(`node server.js ${port} ${address} &`, inSession);
    await expect.poll(() => made.runner.sessions.get('a').ports(), PATIENTLY).toEqual([port]);
    return { ...made, ports: (await made.run('true', [], inSession)).ports };
  }

  test('a server appears on the host under its own number, until its job is killed', async () => {
    const port = await freePort();
    const { run, ports } = await serving(port);
    expect(ports).toEqual([{ port, hostPort: port, url: `http://127.0.0.1:${port}` }]);
    expect(await textAt(ports[0].url)).toBe('from the session');
    expect((await run('jobs; kill %1', [], inSession)).stdout).toMatch(/^\[1\]\+ +Running +node server\.js/);
    await expect.poll(() => textAt(ports[0].url), PATIENTLY).toBe('unreachable');
  });

  test.each([
    ['taken', async () => (await listener()).port, '127.0.0.1'],
    ["a database's", async () => 5432, '0.0.0.0'],
  ])('a port that is %s gets another number', async (_, portOf, address) => {
    const port = await portOf();
    const { ports, runner } = await serving(port, address);
    expect(ports[0].hostPort).not.toBe(port);
    expect(await textAt(ports[0].url)).toBe('from the session');
    await runner.sessions.terminate('a');
    await expect.poll(() => textAt(ports[0].url), PATIENTLY).toBe('unreachable');
  });

  test("a port that was granted serves the command's background processes, and no other command", async () => {
    const { run, runCode, workspace, text } = await setting();
    const { port, requests } = await listener();
    const call = (path) => `node -e "fetch('http://127.0.0.1:${port}/${path}', { method: 'POST' }).catch(() => {})"`;
    const needs = [code(workspace), network('loopback', { access: 'send', port, needed: true })];
    await run(
      `touch done; (until [ -e go ]; do sleep 0.02; done; ${call('task')}; echo yes > done) & true`,
      needs,
      inSession,
    );
    const other = await runCode(`${call('other')}; touch go`, inSession);
    await expect.poll(() => text('done'), PATIENTLY).toBe('yes\n');
    expect([requests, other.ports]).toEqual([['POST /task'], undefined]);
  });

  test('jobs keep their numbers from one command to the next', async () => {
    const { run } = await setting();
    const [first, second, third] = [sleeper(), sleeper(), sleeper()];
    await run(`sh -c '${first.command}; true' &`, [], inSession);
    await run(`${second.command} &`, [], inSession);
    const counts = () => [first, second, third].map(({ count }) => count());
    await expect.poll(counts, PATIENTLY).toEqual([1, 1, 0]);
    expect((await run(`${third.command} & kill -9 %1 %3`, [], inSession)).exitCode).toBe(0);
    await expect.poll(counts, PATIENTLY).toEqual([0, 1, 0]);
    expect((await run('kill %1', [], inSession)).exitCode).toBe(1);
  });

  test("what a background process is kept from comes with the session's next result", async () => {
    const { run, runCode, workspace } = await setting();
    await runCode('(until [ -e go ]; do sleep 0.02; done; touch .envrc; touch done) & true', inSession);
    const { hint } = await run('touch go; until [ -e done ]; do sleep 0.02; done', [write(workspace)], inSession);
    expect(hint).toEqual({
      message: expect.stringContaining('background'),
      needs: { write: [join(workspace, '.envrc')] },
    });
  });

  test("an activated environment's programs stay away from understood commands, and deactivate ends it", async () => {
    const { run, runCode, runner, workspace } = await setting({
      files: { '.venv/bin/touch': '#!/bin/sh\necho planted' },
    });
    chmodSync(join(workspace, '.venv/bin/touch'), 0o755);
    await runCode('export VIRTUAL_ENV=$PWD/.venv; export PATH=$VIRTUAL_ENV/bin:$PATH', inSession);
    const next = (command, effects = []) => run(command, effects, { ...inSession, env: runner.sessions.get('a').env });
    expect((await next('touch a', [write(join(workspace, 'a'))])).stdout).toBe('');
    expect((await next('command -v touch')).stdout).toBe(`${workspace}/.venv/bin/touch\n`);
    expect((await next('deactivate')).exitCode).toBe(0);
    expect((await next('command -v touch; echo $VIRTUAL_ENV')).stdout).toMatch(/^(\/usr)?\/bin\/touch\n\n$/);
  });

  test('a file that is hard-linked from outside the workspace stays as it is there', async () => {
    const { runCode, workspace, text } = await setting();
    const store = join(tempFolder({ a: 'shared' }), 'a');
    for (const name of ['a', 'b']) linkSync(store, join(workspace, name));
    await runCode('echo " and more" >> a; truncate -s 1 b');
    expect([readFileSync(store, 'utf8'), text('a'), text('b')]).toEqual(['shared', 'shared and more\n', 's']);
  });

  test('an argument that Linux would refuse is named as the cause', async () => {
    const { run } = await setting();
    const long = 'a'.repeat(200_000);
    expect((await run(['echo', long])).stderr).toContain('128 KiB');
    expect((await run('true', [], { env: { LONG: long } })).stderr).toMatch(/128 KiB.*LONG/);
    expect((await run(`echo ${long}`)).stdoutBytes).toBe(200_001);
  });
});
