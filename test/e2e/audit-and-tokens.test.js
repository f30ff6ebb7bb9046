import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '@shellgate/test-support/server';
import { beforeAll, describe, expect, test } from 'vitest';

const HOSTILE = ['=HYPERLINK("http://x")', ' @SUM(1);=1+1', '+1,"\n=2', 'echo \x1b[2J\x9b31m\u202e <b>x</b>'];

let server;
const evaluate = (command, token) => server.request('POST', '/evaluate', { token, body: { command, intent: command } });
const printed = async (...words) => (await server.cli(words)).stdout;

beforeAll(async () => {
  server = await startServer();
  for (const command of ['pwd', ...HOSTILE]) await evaluate(command);
  return () => server.stop().then(() => {});
}, 60_000);

describe('shellgate audit', { timeout: 60_000 }, () => {
  test('exports what replay needs, unchanged', async () => {
    const records = (await printed('audit', 'export')).split('\n').map((line) => JSON.parse(line));
    expect(records.map(({ command }) => command)).toEqual(['pwd', ...HOSTILE]);
    expect(records[0]).toMatchObject({ intent: 'pwd', verdict: 'GREEN', context: { shell: expect.any(String) } });
  });

  test.each(['text', 'jsonl', 'csv'])('lets no control character through in %s', async (format) => {
    const text = await printed('audit', '--format', format);
    expect(text).toContain('<b>x</b>');
    expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });

  test('keeps formulas text in CSV', async () => {
    const csv = await printed('audit', 'export', '--format', 'csv');
    for (const cell of [`"'=HYPERLINK(""http://x"")"`, `"'@SUM(1);=1+1"`, `"'+1,""\n=2"`]) expect(csv).toContain(cell);
  });

  test('GET /audit takes the same filters, and blank ones count as absent', async () => {
    const search = (query, as = 'approver') => server.request('GET', `/audit?${query}`, { token: server.tokens[as] });
    const { body } = await search('since=1h&verdict=&code=&caller=&session=&grep=&limit=1&cursor=&type=verdict');
    expect(body).toEqual({ records: [expect.objectContaining({ type: 'verdict' })], next: expect.any(String) });
    const [{ code, hash }] = body.records;
    expect(await printed('audit', '--code', code, '--json')).toContain(hash);
    expect((await search('code=no.such')).body).toEqual({ records: [], next: null });
    expect((await search('limit=1001')).body.detail).toBe('limit: must be a whole number from 1 to 1000');
    expect((await search('', 'agent')).status).toBe(403);
  });

  test.each([
    [['--verdict', 'green', '--grep', 'pwd', '--since', '1h'], 1],
    [['--caller', 'nobody'], 0],
    [['--until', '2020-01-01'], 0],
  ])('filters by %j', async (flags, count) => {
    expect((await printed('audit', ...flags)).split('\n').filter(Boolean)).toHaveLength(count);
  });

  test.each([
    ['--since', '01/02/2030'],
    ['--home', '/no/such/folder'],
  ])('refuses %s %s', async (flag, value) => {
    expect(await server.cli(['audit', flag, value])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(flag),
    });
  });

  test('follows', async () => {
    const follower = server.cli(['audit', '--follow', '--grep', 'echo later']);
    const heard = once(follower.stdout, 'data');
    await evaluate('echo later');
    expect(String(await heard)).toContain('GREEN');
    follower.kill();
    await follower;
  });

  test('verifies, and names the line that was edited', async () => {
    const [hash] = /\w{64}/.exec(await printed('audit', 'verify'));
    expect(await server.cli(['audit', 'verify', '--expect', hash])).toMatchObject({ exitCode: 0 });
    expect(await server.cli(['audit', 'verify', '--expect', 'f'.repeat(64)])).toMatchObject({ exitCode: 1 });
    const file = join(server.home, 'audit', readdirSync(join(server.home, 'audit'))[0]);
    writeFileSync(file, readFileSync(file, 'utf8').replace('"pwd"', '"cwd"'));
    const { exitCode, stdout } = await server.cli(['audit', 'verify']);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining(`${file}:1 was edited`)]);
  });
});

test('shellgate tokens creates and revokes a token while the service runs', { timeout: 60_000 }, async () => {
  const token = await printed('tokens', 'create', 'builder', '--profile', 'ci', '--rate-limit', '1');
  expect(await printed('tokens')).toMatch(/builder +agent +ci, 1 a minute/);
  expect((await evaluate(`echo ${token}`, token)).status).toBe(200);
  expect((await evaluate('pwd', token)).status).toBe(429);
  await server.cli(['tokens', 'revoke', 'builder']);
  expect((await evaluate('pwd', token)).status).toBe(401);
  expect(await printed('audit', '--caller', 'builder')).toContain('echo [REDACTED]');
  expect(await server.cli(['tokens', 'create', 'no spaces'])).toMatchObject({ exitCode: 2 });
});
