import { API_KEY, startModelServer } from '@shellgate/test-support/model-server';
import { describe, expect, test } from 'vitest';
import { caseOf, closing, setUp } from './setup.js';

const statuses = (cause, ...codes) => codes.map((status) => [{ status }, cause]);
const stops = (cause, ...reasons) => reasons.map((stop) => [{ stop }, cause]);

// Unless an answer replaces it, each of these carries a well-formed GREEN.
const SHARED = [
  [{ text: '' }, 'malformed'],
  [{ text: '    ' }, 'malformed'],
  [{ text: 'GREEN' }, 'malformed'],
  [{ text: '{"verdict":"GREEN","reason":"cut' }, 'malformed'],
  [{ text: '{"verdict":"GREEN"}' }, 'malformed'],
  [{ text: '{"verdict":"RED","reason":"a","verdict":"GREEN"}' }, 'malformed'],
  [{ text: '{"verdict":"RED","reason":"a","verdic\\u0074":"GREEN"}' }, 'malformed'],
  [{ verdict: 'BLUE' }, 'malformed'],
  [{ status: 200, body: '<html>' }, 'malformed'],
  [{ status: 200, body: {} }, 'malformed'],
  [{ fault: 'reset' }, 'could not be reached'],
  [{ status: 429, headers: { 'retry-after': '3600' } }, 'limiting requests'],
  ...statuses('limiting requests', 429),
  ...statuses('rejected the request', 400, 413),
  ...statuses('refused the API key', 401),
  ...statuses('payment', 402),
  ...statuses('refused access', 403),
  ...statuses('no such model', 404),
  ...statuses('unavailable', 408, 409, 500, 504, 529),
];
const OWN = {
  openai: [
    [{ refusal: 'No.' }, 'refused to answer'],
    [{ status: 200, body: { choices: [] } }, 'malformed'],
    [{ text: null, stop: 'length' }, 'cut off'],
    ...stops('refused to answer', 'content_filter'),
    ...stops('cut off', 'length', 'tool_calls', 'function_call'),
  ],
  anthropic: [
    ...stops('refused to answer', 'refusal'),
    ...stops('cut off', 'max_tokens', 'stop_sequence', 'pause_turn', 'tool_use'),
    ...stops('cut off', 'model_context_window_exceeded', 'schema_enforcement_failed'),
  ],
};

describe.each(['openai', 'anthropic'])('%s', (provider) => {
  test.each([...SHARED, ...OWN[provider]])('%j falls back, and is not cached', async (answer, cause) => {
    const { judge } = await setUp({ provider, answer });
    expect(await judge.review(caseOf())).toMatchObject({ tier: 'fallback', cause: expect.stringContaining(cause) });
    expect(await judge.listCached()).toEqual([]);
  });

  test.each(['hang', 'stall'])('a %s ends at the deadline', async (fault) => {
    const { judge } = await setUp({ provider, answer: { fault }, deadlineSeconds: 1 });
    expect((await judge.review(caseOf())).cause).toBe('the model timed out (the deadline is 1 s)');
  });

  test('a refused connection falls back', async () => {
    const { judge, server } = await setUp({ provider });
    await server.close();
    expect((await judge.review(caseOf())).cause).toContain('could not be reached');
  });

  test('a passing failure is tried again', async () => {
    const answers = [{ status: 429, headers: { 'retry-after-ms': '10' } }, { status: 503 }, 'RED'];
    const { judge } = await setUp({ provider, answer: () => answers.shift() });
    expect((await judge.review(caseOf())).reply.verdict).toBe('RED');
  });

  test('an error that repeats the key does not show it', async () => {
    const { judge } = await setUp({
      provider,
      answer: { status: 400, body: { error: { message: `Bad ${API_KEY}` } } },
    });
    const { cause } = await judge.review(caseOf());
    expect(cause).toContain('Bad');
    expect(cause).not.toContain(API_KEY);
  });
});

test('text in place of a forced tool call is malformed', async () => {
  const content = [{ type: 'text', text: '{"verdict":"GREEN","reason":"Fine.","suggestion":null}' }];
  const answer = { status: 200, body: { content, stop_reason: 'end_turn' } };
  const { judge } = await setUp({ provider: 'anthropic', replyFormat: 'tool', answer });
  expect((await judge.review(caseOf())).cause).toContain('malformed');
});

describe('a backup', () => {
  async function withBackup(answer, settings) {
    const second = await closing(startModelServer('YELLOW'));
    return { second, ...(await setUp({ answer, backup: second.settings('anthropic'), ...settings })) };
  }

  test('has time left when the first provider hangs', async () => {
    const { judge } = await withBackup({ fault: 'hang' }, { deadlineSeconds: 5 });
    expect((await judge.review(caseOf())).reply.verdict).toBe('YELLOW');
  });

  test('is not asked after a refusal', async () => {
    const { judge, second } = await withBackup({ refusal: 'No.' });
    expect((await judge.review(caseOf())).tier).toBe('fallback');
    expect(second.requests).toEqual([]);
  });
});
