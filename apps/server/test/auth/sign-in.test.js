import { Hono } from 'hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { signedInToken, signIn } from '../../src/auth/sign-in.ts';

const app = new Hono()
  .post('/', (c) => c.text(signIn(c, 'the-token')))
  .get('/', (c) => c.text(signedInToken(c) ?? 'nobody'));

test('a sign-in is Secure over https, and ends after 12 hours', async () => {
  const answer = await app.request('/', { method: 'POST', headers: { origin: 'https://gate.example' } });
  const cookie = answer.headers.get('set-cookie');
  expect(cookie).toContain('; Secure');
  const headers = { cookie: cookie.split(';')[0], 'x-csrf-token': await answer.text() };
  const who = async () => (await app.request('/', { headers })).text();
  expect(await who()).toBe('the-token');

  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 12 * 60 * 60 * 1000);
  expect(await who()).toBe('nobody');
});
