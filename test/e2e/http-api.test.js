import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });
let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const post = (path, body, options) => server.request('POST', path, { body, ...options });

describe('tokens', () => {
  test('every documented route but /healthz needs one', async () => {
    const { paths } = (await server.request('GET', '/openapi.json')).body;
    const open = [];
    for (const [path, methods] of Object.entries(paths)) {
      for (const method of Object.keys(methods)) {
        for (const token of [null, 'wrong']) {
          const { status } = await server.request(method.toUpperCase(), path.replace('{id}', 'x'), { token });
          if (status !== 401) open.push(path);
        }
      }
    }
    expect(Object.keys(paths).length).toBeGreaterThan(20);
    expect(open).toEqual(['/healthz', '/healthz']);
  });

  test.each(['GET /approvals', 'POST /approvals/x/approve', 'GET /grants', 'DELETE /cache', 'POST /ui/parts/activity'])(
    'an agent may not %s',
    async (line) => expect((await server.request(...line.split(' '))).status).toBe(403),
  );
});

describe('bad input', () => {
  const nested = `echo ${'$(echo '.repeat(70)}x${')'.repeat(70)}`;
  test.each([
    ['a long command', { command: 'a'.repeat(300_000) }, 400, 'command', /256 KiB/],
    ['deep nesting', { command: nested }, 400, 'command', /64/],
    ['a NUL byte', { command: 'ls\0' }, 400, 'command', /NUL/],
    ['malformed JSON', '{"command": "ls",}', 400, 'body', /not valid JSON/],
    ['no body', '', 400, 'body', /empty/],
    ['null', 'null', 400, 'body', /object/],
    ['a misspelt field', { command: 'ls', intnet: 'x' }, 400, 'intnet', /not a known field/],
    ['a wrong value', { command: 'ls', context: { os: 'plan9' } }, 400, 'context.os', /linux/],
    ['too many values', { command: Array(200_000).fill(1) }, 413, 'body', /values/],
    ['deep JSON', '['.repeat(200_000), 413, 'body', /values/],
    ['a huge body', { command: 'a'.repeat(9_000_000) }, 413, 'body', /limit/],
  ])('%s is named', async (_, body, status, field, detail) => {
    for (const path of ['/evaluate', '/execute']) {
      const answer = await post(path, body);
      expect(answer.headers.get('content-type')).toBe('application/problem+json');
      expect(answer).toMatchObject({ status, body: { status, field, detail: expect.stringMatching(detail) } });
    }
    expect((await post('/evaluate', { command: 'ls' })).body.verdict).toBe('GREEN');
  });

  test.each([
    [200, '\uFEFF{"command":"ls"}\r\n'],
    [413, ' '.repeat(3_000_000)],
  ])('a body of unstated length gives %i', async (status, text) => {
    const headers = { authorization: `Bearer ${server.tokens.agent}` };
    const body = new Blob([text]).stream();
    const answer = await fetch(`${server.url}/evaluate`, { method: 'POST', headers, body, duplex: 'half' });
    expect(answer.status).toBe(status);
  });

  test('a body saved with a byte order mark is read', async () => {
    expect((await post('/evaluate', '\uFEFF{"command":"ls"}')).status).toBe(200);
  });

  test('punctuation inside a string is not counted as values', async () => {
    expect((await post('/evaluate', { command: `echo '"${','.repeat(200_000)}'` })).status).toBe(200);
  });

  test('a fault in a batch names its place', async () => {
    const { body } = await post('/evaluate/batch', { requests: [{ command: 'ls' }, { command: 7 }] });
    expect(body.field).toBe('requests.1.command');
  });

  test('a directory outside the workspaces is refused', async () => {
    const cwd = tempFolder();
    const { body } = await post('/execute', { command: 'touch canary', context: { cwd } });
    expect(body.field).toBe('context.cwd');
    expect(() => readFileSync(join(cwd, 'canary'))).toThrow();
  });

  test.each([
    ['GET /nowhere', 404],
    ['GET /evaluate', 405],
    ['GET /executions/none', 404],
    ['GET /executions/none/events', 404],
    ['GET /executions/none?wait=soon', 400],
  ])('%s gives %i', async (line, status) => {
    expect((await server.request(...line.split(' '))).body.status).toBe(status);
  });
});

test('a key makes a retry safe', async () => {
  const headers = { 'idempotency-key': 'once' };
  const first = await post('/execute', { command: 'echo x >> count' }, { headers });
  const second = await post('/execute', { command: 'echo x >> count' }, { headers });
  expect(second.body.id).toBe(first.body.id);
  expect(readFileSync(join(server.workspace, 'count'), 'utf8')).toBe('x\n');
  expect((await post('/execute', { command: 'ls' }, { headers })).status).toBe(422);
});

test('every reference in the OpenAPI document resolves', async () => {
  const { body } = await server.request('GET', '/openapi.json');
  const names = Array.from(
    JSON.stringify(body).matchAll(/"\$ref":"#\/components\/schemas\/(.*?)"/g),
    ([, name]) => name,
  );
  expect(names).toContain('Verdict');
  expect(Object.keys(body.components.schemas)).toEqual(expect.arrayContaining(names));
});

test('it reports readiness, and logs JSON without tokens', async () => {
  expect((await server.request('GET', '/readyz')).status).toBe(200);
  await server.request('GET', `/executions/${server.tokens.approver}`);
  await expect.poll(() => server.output.stderr).toContain('/executions/[REDACTED]');
  for (const line of server.output.stderr.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
  expect(server.output.stdout + server.output.stderr).not.toMatch(/test-(agent|approver)-token/);
});
