import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { startServer } from '@shellgate/test-support/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { viewingLink } from '../../../apps/server/src/auth/viewing-link.ts';
import { PATIENCE, useBrowser } from './visit.js';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

/** Serves the servers in turn below /tools/gate/, each under its own Host, as proxies do by default. */
async function startProxy(...servers) {
  let turn = 0;
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith('/tools/gate/')) return outgoing.writeHead(404).end();
    const target = new URL(servers[turn++ % servers.length].url + incoming.url.slice('/tools/gate'.length));
    const options = { method: incoming.method, headers: { ...incoming.headers, host: target.host } };
    const sent = request(target, options, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(sent).on('error', () => outgoing.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/tools/gate`;
}

async function halvesOf(page) {
  const [{ name, value, httpOnly }] = await page.context().cookies();
  expect(httpOnly).toBe(true);
  return { cookie: `${name}=${value}`, 'x-csrf-token': await page.evaluate(() => Object.values(localStorage)[0]) };
}

describe.skipIf(missing('chromium'))('reaching the approval page (needs chromium)', () => {
  const visit = useBrowser();

  test('only an approver signs in, neither half decides alone, and signing out ends both', async () => {
    const { page, server, signIn, submit, execution, button } = await visit();
    await signIn('/', { token: server.tokens.agent });
    await page.getByText("That is an agent's token").waitFor();
    const id = await submit('guarded');
    await signIn(`/ui/approvals/${id}`);
    const both = await halvesOf(page);
    const { cookie, ...key } = both;
    const statusOf = async (method, path, headers) =>
      (await server.request(method, path, { token: null, headers })).status;
    for (const headers of [{ cookie }, key, { cookie, 'x-csrf-token': 'A'.repeat(43) }]) {
      expect(await statusOf('POST', `/approvals/${id}/approve`, headers)).toBe(401);
    }
    expect(await statusOf('GET', '/approvals', both)).toBe(200);

    await button('Sign out').click();
    await page.getByLabel('Approver token').waitFor();
    expect(await page.context().cookies()).toEqual([]);
    expect(await statusOf('POST', `/approvals/${id}/approve`, both)).toBe(401);
    expect((await execution(id, 0)).status).toBe('pending');
    expect((await page.reload()).headers()['content-security-policy']).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
  });

  test('a viewing link only shows, until an approver signs in', async () => {
    const { page, server, submit, run, execution, button } = await visit();
    const done = await run('touch seen.txt');
    const id = await submit('viewed');
    await page.goto(viewingLink(server.url, server.home));
    await page.getByRole('link', { name: 'rm -rf viewed' }).click();
    await page.getByText('Needs approval').waitFor();
    expect(await page.getByRole('button').allInnerTexts()).toEqual(['Sign in']);
    const headers = await halvesOf(page);
    for (const path of [
      `/approvals/${id}/approve`,
      `/executions/${id}/cancel`,
      `/executions/${done.id}/undo`,
      '/execute',
    ]) {
      expect((await server.request('POST', path, { token: null, headers })).status).toBe(401);
    }

    await button('Sign in').click();
    await page.getByLabel('Approver token').fill(server.tokens.approver);
    await page.keyboard.press('Enter');
    await button('Approve').click();
    expect((await execution(id)).status).toBe('completed');
  });

  test('eight tabs all stay live', async () => {
    const { page, server, signIn, submit, execution, button } = await visit();
    await signIn('/');
    const tabs = [page];
    while (tabs.length < 8) {
      tabs.push(await page.context().newPage());
      await tabs.at(-1).goto(`${server.url}/ui/approvals`);
    }
    const id = await submit('tabs');
    for (const tab of tabs) await button('Approve', tab).waitFor();
    await button('Approve', tabs.at(-1)).click();
    expect((await execution(id)).status).toBe('completed');
  });

  test('a hung service is not called Live, and the page goes on when it is back', async () => {
    const { page, server, signIn, submit } = await visit();
    await signIn('/');
    process.kill(server.pid, 'SIGSTOP');
    await page
      .getByText('No answer')
      .waitFor()
      .finally(() => process.kill(server.pid, 'SIGCONT'));
    await submit('after');
    await page.getByText('1 command waiting').waitFor();
    expect(await page.locator('#connection').textContent()).toBe('Live');
  });

  test('below a path behind a proxy, every address leads to a view, with a trailing slash too', async () => {
    const { page, server, signIn, submit, execution, button } = await visit();
    const url = await startProxy(server);
    const id = await submit('proxied');
    await signIn('/', { url });
    const leads = {
      'ui/': 'approvals',
      'ui/approvals/': 'approvals',
      'ui/history': 'activity',
      'ui/activity/?verdict=RED': 'activity?verdict=RED',
      'ui/grants/': 'grants',
      'ui/no/such/view': 'approvals',
      [`ui/approvals/${id}/`]: `approvals/${id}`,
    };
    for (const [path, view] of Object.entries(leads)) {
      await page.goto(`${url}/${path}`);
      await page.getByText('Live', { exact: true }).first().waitFor();
      expect(page.url()).toBe(`${url}/ui/${view}`);
    }
    await button('Approve').click();
    expect((await execution(id)).status).toBe('completed');
  });

  describe.skipIf(missing('redis-server'))('with a shared store (needs redis-server)', () => {
    async function sharedStore() {
      const redis = await startRedis();
      onTestFinished(redis.stop);
      return { redis, env: { SHELLGATE_REDIS_URL: redis.url, SHELLGATE_STORE: 'redis' } };
    }

    test('two replicas answer in turn, and signing out holds on both', async () => {
      const { env } = await sharedStore();
      const { page, server, signIn, submit, execution, item, button } = await visit({ env });
      const second = await startServer({ env, workspace: server.workspace });
      onTestFinished(() => second.stop());
      await signIn('/', { url: await startProxy(server, second) });
      for (const folder of ['r1', 'r2']) {
        const id = await submit(folder);
        await button('Approve', item(`rm -rf ${folder}`)).click();
        expect((await execution(id)).status).toBe('completed');
      }
      await second.request('POST', '/evaluate', { body: { command: 'echo elsewhere' } });
      await page.getByRole('link', { name: 'Activity' }).click();
      for (const text of ['rm -rf r1', 'echo elsewhere']) await page.getByText(text).first().waitFor();

      const headers = await halvesOf(page);
      const statuses = () =>
        Promise.all(
          [server, second].map(
            async (each) => (await each.request('GET', '/approvals', { token: null, headers })).status,
          ),
        );
      expect(await statuses()).toEqual([200, 200]);
      await button('Sign out').click();
      await expect.poll(statuses, PATIENCE).toEqual([401, 401]);
    });

    test('when the store fails during a decision, the card says so and keeps its draft', async () => {
      const { redis, env } = await sharedStore();
      const { page, signIn, submit, execution, button, exists } = await visit({ env });
      const id = await submit('outage');
      await signIn('/');
      await page.getByLabel('Comment for the agent').fill('Go ahead');
      await redis.stop();
      await button('Approve').click();
      await page.getByText('Got no confirmation when trying to approve “rm -rf outage”').waitFor();
      await page.getByText('Unavailable', { exact: true }).waitFor();
      expect(exists('outage')).toBe(true);

      await redis.start();
      await page.getByText('Live', { exact: true }).waitFor();
      await button('Approve').click();
      expect(await execution(id)).toMatchObject({ status: 'completed', decision: { comment: 'Go ahead' } });
    });
  });
});
