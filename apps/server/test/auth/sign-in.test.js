import { createGate } from '@shellgate/gate';
import { tempFolder } from '@shellgate/test-support/folders';
import { Hono } from 'hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { signIn, signInOf } from '../../src/auth/sign-in.ts';
import { redeemTicket, viewingLink } from '../../src/auth/viewing-link.ts';

function later(ms) {
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + ms);
}

test('a sign-in is Secure over https, and ends after 12 hours', async () => {
  const gate = createGate({ home: tempFolder(), environment: {} });
  onTestFinished(() => gate.close());
  const app = new Hono()
    .post('/', async (c) => c.text(await signIn(gate, c, 'the-token')))
    .get('/', async (c) => c.text((await signInOf(gate, c))?.token ?? 'nobody'));
  const answer = await app.request('/', { method: 'POST', headers: { origin: 'https://gate.example' } });
  const cookie = answer.headers.get('set-cookie');
  expect(cookie).toContain('; Secure');
  const headers = { cookie: cookie.split(';')[0], 'x-csrf-token': await answer.text() };
  const who = async () => (await app.request('/', { headers })).text();
  expect(await who()).toBe('the-token');
  later(12 * 60 * 60 * 1000);
  expect(await who()).toBe('nobody');
});

test('a viewing link works once, for its own state folder, for ten minutes', () => {
  const home = tempFolder();
  const [first, second] = [0, 1].map(() => viewingLink('http://127.0.0.1:1', home).split('=')[1]);
  expect(redeemTicket(first, tempFolder())).toBe(false);
  expect([redeemTicket(first, home), redeemTicket(first, home)]).toEqual([true, false]);
  later(11 * 60_000);
  expect(redeemTicket(second, home)).toBe(false);
});
