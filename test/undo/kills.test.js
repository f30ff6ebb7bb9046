import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '@shellgate/test-support/server';
import { describe, expect, onTestFinished, test } from 'vitest';

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 2 });

async function service(options) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

describe('after the service has died', { timeout: 90_000 }, () => {
  test.each(['SIGTERM', 'SIGKILL'])('of %s, a run that it cut off is undone with no service', async (signal) => {
    const { request, stop, cli, workspace } = await service({ files: { 'notes.md': 'only copy' } });
    const isThere = () => existsSync(join(workspace, 'notes.md'));
    await request('POST', '/execute', { body: { command: 'rm notes.md; sleep 60', background: true } });
    await eventually(isThere).toBe(false);
    await stop(signal);
    expect(await cli(['undo'], { cwd: workspace })).toMatchObject({
      exitCode: 0,
      stderr: 'Undoing rm notes.md; sleep 60',
    });
    expect(isThere()).toBe(true);
  });

  test('an undo that it cut off carries on', async () => {
    const files = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`from/${index % 20}/${index}`, 'x']));
    const { request, stop, workspace, home } = await service({ files });
    const { id } = (await request('POST', '/execute', { body: { command: 'mv from to' } })).body;
    request('POST', `/executions/${id}/undo`).catch(() => undefined);
    await eventually(() => existsSync(join(workspace, 'from/0'))).toBe(true);
    await stop('SIGKILL');
    const again = await service({ workspace, home });
    expect((await again.request('POST', `/executions/${id}/undo`)).status).toBe(200);
    expect(readdirSync(workspace, { recursive: true }).filter((path) => path.startsWith('from'))).toHaveLength(2021);
    expect((await again.request('GET', `/executions/${id}`)).body.undone).toMatchObject({ total: 4000 });
    expect(readdirSync(workspace)).toEqual(['from']);
  });
});
