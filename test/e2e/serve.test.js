import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { startServer } from '@shellgate/test-support/server';
import { expect, onTestFinished, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 60_000 });

async function start(options) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

test("tokens are made at the first start, and the approver's is shown only then", async () => {
  const options = {
    home: tempFolder(),
    env: { SHELLGATE_AGENT_TOKEN: undefined, SHELLGATE_APPROVER_TOKEN: undefined },
  };
  const first = await start(options);
  const [, agent] = /curl .*Bearer (\S+)"/.exec(first.output.stdout);
  const [, approver] = /Approver token +(\S+)/.exec(first.output.stdout);
  expect(first.output.stdout).toContain(first.workspace);
  expect(first.output.stdout.includes('run as root')).toBe(process.getuid() === 0);
  await first.stop();

  const second = await start(options);
  expect(second.output.stdout).not.toContain(approver);
  expect((await second.request('GET', '/approvals', { token: approver })).status).toBe(200);
  expect((await second.request('GET', '/approvals', { token: agent })).status).toBe(403);
});

test('SIGTERM stops it cleanly while a command runs and a caller waits', async () => {
  const server = await start();
  const running = server.request('POST', '/execute', { body: { command: 'touch started; sleep 50' } });
  await expect.poll(() => existsSync(join(server.workspace, 'started')), { timeout: 20_000 }).toBe(true);
  expect((await server.stop()).exitCode).toBe(0);
  expect(['cancelled', 'interrupted']).toContain((await running).body.status);
});

test('--playground makes a workspace', async () => {
  const server = await start({ workspace: null, home: join(tempFolder(), 'state'), flags: ['--playground'] });
  const { body } = await server.request('POST', '/execute', { body: { command: 'cat README.md' } });
  expect(body.result.stdout).toContain('Playground');
});

test('the current folder is the default workspace', async () => {
  const cwd = tempFolder();
  const server = await start({ workspace: null, cwd });
  expect((await server.request('GET', '/info')).body.workspaces).toEqual([cwd]);
});

test('in a home folder it judges commands and runs none', async () => {
  const cwd = tempFolder();
  const server = await start({ workspace: null, cwd, env: { HOME: cwd } });
  expect(server.output.stdout).toContain('Nothing can run');
  expect((await server.request('POST', '/evaluate', { body: { command: 'echo hi' } })).body.verdict).toBe('GREEN');
  expect((await server.request('POST', '/execute', { body: { command: 'echo hi' } })).body.detail).toMatch(/workspace/);
});

test('a bad setting or a taken port stops start-up, and is named', async () => {
  const server = await start();
  const failures = [
    [['--port', 'many'], {}, '--port'],
    [['--port', new URL(server.url).port], {}, 'already in use'],
    [['--port', '0'], { SHELLGATE_STORE: 'paper' }, 'SHELLGATE_STORE'],
    [['--port', '0', '--workspace', join(server.workspace, 'missing')], {}, 'missing'],
  ];
  for (const [flags, env, cause] of failures) {
    const result = await server.cli(['serve', ...flags], { env, cwd: server.workspace, timeout: 20_000 });
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  }
});

test.skipIf(missing('redis-server'))(
  'readiness follows the store, and verdicts go on (needs redis-server)',
  async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const server = await start({ env: { SHELLGATE_STORE: 'redis', SHELLGATE_REDIS_URL: redis.url } });
    const readiness = async () => (await server.request('GET', '/readyz')).status;
    const body = { command: 'echo hi' };
    expect(await readiness()).toBe(200);

    await redis.stop();
    expect(await readiness()).toBe(503);
    expect((await server.request('POST', '/evaluate', { body })).status).toBe(200);
    expect((await server.request('POST', '/execute', { body })).status).toBe(503);

    await redis.start();
    await expect.poll(readiness, { timeout: 30_000 }).toBe(200);
  },
);
