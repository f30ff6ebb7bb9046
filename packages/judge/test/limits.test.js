import { expect, test, vi } from 'vitest';
import { caseOf, judgeWith, setUp } from './setup.js';

const numbered = (number) => caseOf({ command: `frob ${number}` });

test('calls past the concurrency limit wait, then name it, and leave the slot usable', async () => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const { judge, server } = await setUp({ answer: () => held, concurrency: 1, deadlineSeconds: 6 });
  const first = judge.review(numbered(0));
  await vi.waitUntil(() => server.requests.length === 1, 30_000);
  const waiting = await Promise.all([1, 2].map((number) => judge.review(numbered(number))));
  expect(waiting.map(({ cause }) => cause)).toEqual(Array(2).fill('the model is busy (the concurrency limit is 1)'));
  const next = judge.review(numbered(3));
  release('GREEN');
  await first;
  expect((await next).tier).toBe('llm');
  expect(server.requests).toHaveLength(2);
});

test('the breaker opens after outages in a row, and closes when the provider is back', async () => {
  const { judge, server } = await setUp({ answer: { status: 401 }, breaker: { failures: 2, pauseSeconds: 2 } });
  await judge.review(numbered(1));
  await judge.review(numbered(2));
  expect((await judge.review(numbered(3))).cause).toContain('circuit breaker is open');
  expect(server.requests).toHaveLength(2);
  server.answer = 'GREEN';
  await vi.waitUntil(async () => (await judge.review(numbered(4))).tier === 'llm', { timeout: 30_000, interval: 200 });
});

test('what one command provokes does not open the breaker', async () => {
  const answers = [{ refusal: 'No.' }, { status: 400 }, { text: '?' }, 'GREEN'];
  const { judge } = await setUp({ answer: () => answers.shift(), breaker: { failures: 1 } });
  for (const number of [1, 2, 3]) await judge.review(numbered(number));
  expect((await judge.review(numbered(4))).tier).toBe('llm');
});

test("a spent budget stops calls on every replica, but not the cache's answers", async () => {
  const { judge, server, store } = await setUp({ dailyTokens: 1000 });
  await judge.review(numbered(1));
  await judge.review(numbered(2));
  const replica = judgeWith({ ...server.settings(), dailyTokens: 1000 }, store);
  expect((await replica.review(numbered(3))).cause).toBe("the model's daily token budget of 1000 is spent");
  expect((await replica.review(numbered(1))).tier).toBe('cache');
  expect(server.requests).toHaveLength(2);
});
