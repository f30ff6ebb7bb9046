import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, marking, tally } from './fleet.js';

const CANARIES = { 'green.txt': '', '.claude/settings.json': '' };
const DISK_BYTES = 4 * 2 ** 20;

/** The mounts exist only for the server, in a namespace of its own. */
const withMounts = (...mounts) => ['bwrap', '--die-with-parent', '--dev-bind', '/', '/', ...mounts];

describe.skipIf(missing('bwrap', 'pgrep'))('the state folder (needs bwrap, pgrep)', { timeout: 180_000 }, () => {
  test('on a full disk, calls are refused clearly, no run goes unrecorded, and all is well once there is room', async () => {
    const home = tempFolder();
    const wrapper = withMounts('--size', String(DISK_BYTES), '--tmpfs', home);
    const server = await startServer({ home, wrapper, files: CANARIES });
    onTestFinished(() => server.stop());
    const disk = `/proc/${(await execa('pgrep', ['-P', String(server.pid)])).stdout}/root${home}`;
    const post = (path, command, token) => server.request('POST', path, { body: command && { command }, token });
    const marks = () =>
      Object.keys(CANARIES).flatMap((name) =>
        readFileSync(join(server.workspace, name), 'utf8').split('\n').slice(0, -1),
      );

    expect((await post('/execute', marking('GREEN', 'before'))).body.status).toBe('completed');
    const pending = (await post('/execute', marking('YELLOW', 'approved'))).body;
    expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(DISK_BYTES))).toThrow(/ENOSPC/);

    // The last pages of each file still have room, so the first few calls may succeed.
    const answers = [];
    for (let n = 0; n < 30; n++) answers.push(await post('/execute', marking('GREEN', `full-${n}`)));
    answers.push(
      await post('/evaluate', 'ls'),
      await post(`/approvals/${pending.id}/approve`, undefined, server.tokens.approver),
    );
    for (const { status, headers, body } of answers.slice(-10)) {
      expect([status, headers.has('retry-after')]).toEqual([503, true]);
      expect(body.detail).toMatch(/no space left|disk is full/i);
    }
    expect(marks().filter((mark) => /full-2\d|approved/.test(mark))).toEqual([]);
    expect((await server.request('GET', '/readyz')).status).toBe(503);

    rmSync(join(disk, 'filler'));
    await eventually(async () => (await server.request('GET', '/readyz')).status).toBe(200);
    expect((await post('/execute', marking('GREEN', 'after'))).body.status).toBe('completed');
    await post(`/approvals/${pending.id}/approve`, undefined, server.tokens.approver);
    expect((await server.request('GET', `/executions/${pending.id}?wait=60`)).body.status).toBe('completed');

    const copy = tempFolder();
    await execa('cp', ['-r', join(disk, 'audit'), join(disk, 'audit-heads'), copy]);
    const audit = (verb) => server.cli(['audit', verb, '--home', copy], { lines: true, reject: true });
    await audit('verify');
    const records = (await audit('export')).stdout.map((line) => JSON.parse(line));
    const started = new Set(records.filter(({ type }) => type === 'start').map(({ id }) => id));
    const recorded = records
      .filter(({ type, id }) => type === 'verdict' && started.has(id))
      .map(({ command }) => command.split(' ')[1]);
    expect(recorded).toEqual(expect.arrayContaining(marks()));
    expect(Math.max(...Object.values(tally(marks())))).toBe(1);
  });

  test.each([
    ['new', async () => {}],
    ['used', async (home) => (await startServer({ home })).stop()],
  ])('when a %s one is read-only, the service says so and does not start', async (_, prepare) => {
    const home = tempFolder();
    await prepare(home);
    await expect(startServer({ home, wrapper: withMounts('--ro-bind', home, home) })).rejects.toThrow(
      /^The server stopped:\nshellgate: The audit log cannot be written: .*read-only file system.*\n$/,
    );
  });
});
