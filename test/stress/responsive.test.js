import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tally } from './fleet.js';

const LONG = 'cp a b; '.repeat(30_000);
const POLICY = 'forbiddenPatterns: ["(a+)+forbidden$"]\n';

describe('a busy service', { timeout: 120_000 }, () => {
  let server;
  const evaluate = (command) => server.request('POST', '/evaluate', { body: { command } });

  beforeAll(async () => {
    const flags = ['--policy', join(tempFolder({ 'policy.yaml': POLICY }), 'policy.yaml')];
    server = await startServer({ flags, files: { 'long.sh': `${LONG}git push -f` } });
    await evaluate('ls');
  }, 60_000);
  afterAll(() => server.stop());

  /** A stalled service would answer one or two, however fast the machine. */
  async function expectOthersServed(request) {
    let answer;
    let served = 0;
    const underWay = request.then((response) => {
      answer = response;
    });
    for (; !answer; served++) await Promise.race([evaluate('ls'), underWay]);
    expect(served).toBeGreaterThan(8);
    return answer.body;
  }

  test.each([
    ['command', `${LONG}git push -f`],
    ['script', 'sh long.sh'],
  ])('answers others while it judges a huge %s to its end', async (_, command) => {
    expect(await expectOthersServed(evaluate(command))).toMatchObject({ verdict: 'YELLOW', code: 'git.force-push' });
  });

  test('answers others during a batch, and keeps its order', async () => {
    const requests = Array.from({ length: 1000 }, (_, n) => ({ command: `${'ls a; '.repeat(50)}cat f${n}` }));
    const { verdicts } = await expectOthersServed(server.request('POST', '/evaluate/batch', { body: { requests } }));
    expect(verdicts.map(({ effects }) => effects.at(-1).path.split('/f').at(-1))).toEqual(Object.keys(requests));
  });

  test("holds a large command to the operator's patterns, none of which can stall it", async () => {
    const text = `echo ${'a'.repeat(100_000)}`;
    expect((await evaluate(text)).body.verdict).toBe('GREEN');
    expect((await evaluate(`${text}forbidden`)).body.verdict).toBe('RED');
  });

  test('refuses a large command that is nested too deeply, as it does a small one', async () => {
    const { status, body } = await evaluate(`${LONG}${'$('.repeat(100)}${')'.repeat(100)}`);
    expect([status, body.field]).toEqual([400, 'command']);
  });

  test('runs a command with a large input', async () => {
    const { body } = await server.request('POST', '/execute', { body: { command: 'wc -c', stdin: LONG } });
    expect(body.result.stdout.trim()).toBe(String(LONG.length));
  });

  test('slows failed sign-ins, and only those count', async () => {
    const signIn = (token) => server.request('POST', '/ui/sign-in', { token: null, body: { token } });
    for (let n = 0; n < 12; n++) expect((await signIn(server.tokens.approver)).status).toBe(200);
    const answers = await Promise.all(Array.from({ length: 12 }, (_, n) => signIn(`mistyped-${n}`)));
    expect(tally(answers.map(({ status }) => status))).toEqual({ 401: 10, 429: 2 });
    expect(Number(answers.find(({ status }) => status === 429).headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await server.request('GET', '/approvals', { token: server.tokens.approver })).status).toBe(200);
  });

  test('answers 503 with Retry-After once too many large commands wait', async () => {
    const requests = Array.from({ length: 1000 }, () => ({ command: 'sh long.sh' }));
    const batches = [0, 1].map(() => server.request('POST', '/evaluate/batch', { body: { requests } }));
    const { status, headers, body } = await Promise.race(batches);
    expect([status, headers.get('retry-after'), body.detail]).toEqual([503, '5', expect.stringMatching(/^Too many/)]);
    expect((await evaluate('ls')).body.verdict).toBe('GREEN');
    expect((await server.stop()).exitCode).toBe(0);
    await Promise.allSettled(batches);
  });
});
