import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@shellgate/test-support/folders';
import { findProgram, missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { draftWorkspace } from './draft-workspace.js';

vi.setConfig({ testTimeout: 90_000, hookTimeout: 90_000 });

describe.skipIf(missing('chromium'))('the approval page (needs chromium)', () => {
  let server;
  let browser;
  let page;
  let faults;

  beforeAll(async () => {
    server = await startServer({ workspace: draftWorkspace() });
    browser = await chromium.launch({
      executablePath: findProgram('chromium'),
      args: ['--disable-gpu', '--disable-quic'],
    });
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  beforeEach(async () => {
    page = await browser.newPage();
    faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  });
  afterEach(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });

  async function signIn(path, token = server.tokens.approver) {
    await page.goto(server.url + path);
    await page.getByLabel('Approver token').fill(token);
    await page.keyboard.press('Enter');
  }

  /** Asks to delete a new uncommitted folder. */
  async function submit(folder, { more = '', ...request } = {}) {
    writeFiles(server.workspace, { [`${folder}/plan.md`]: 'Not committed\n' });
    const body = { command: `rm -rf ${folder}${more}`, sessionId: folder, ...request };
    return (await server.request('POST', '/execute', { body })).body.id;
  }

  const execution = async (id, wait = 30) => (await server.request('GET', `/executions/${id}?wait=${wait}`)).body;
  const button = (name) => page.getByRole('button', { name });

  test('a card arrives live, is approved, and is undone from the history', async () => {
    await signIn('/');
    await page.getByText('Nothing is waiting').waitFor();
    const id = await submit('live', { more: ' && echo finished', intent: 'tidy up' });
    expect(await page.locator('mark').textContent()).toBe('rm -rf live');
    const card = await page.getByRole('article').textContent();
    for (const part of ['tidy up', 'not verified', 'live/plan.md', 'can be undone']) expect(card).toContain(part);

    await button('Approve').click();
    expect((await execution(id)).status).toBe('completed');
    await page.getByRole('link', { name: 'History' }).click();
    await page.getByRole('link', { name: 'rm -rf live' }).click();
    await page.getByText('finished', { exact: true }).waitFor();
    await button('Undo').click();
    await page.getByText('Restored').waitFor();
    expect(existsSync(join(server.workspace, 'live/plan.md'))).toBe(true);
  });

  test('a link opens one card, which is rejected by keyboard while others arrive', async () => {
    const id = await submit('linked');
    const { url } = (await server.request('GET', `/approvals/${id}`, { token: server.tokens.approver })).body;
    expect(await (await fetch(url)).text()).not.toContain('linked');
    await signIn(url.replace(server.url, ''));
    await page.getByLabel('Comment for the agent').fill('Keep them');
    await Promise.all([page.waitForResponse(/parts/), submit('other')]);
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    expect(await execution(id)).toMatchObject({ status: 'rejected', decision: { comment: 'Keep them' } });
    expect(await page.getByRole('article').count()).toBe(1);
  });

  test('mark-up stays text, hidden characters show, and a phone sees all of a long command', async () => {
    const markup = '</code></pre><img src=x onerror=alert(1)>';
    const long = 'w'.repeat(3000);
    const id = await submit('odd', { more: `; echo '${markup}\u001b[8m\u202e${long}'`, intent: markup, stdin: markup });
    await page.setViewportSize({ width: 360, height: 740 });
    await signIn(`/ui/approvals/${id}`);
    expect(await page.locator('.command').textContent()).toBe(`rm -rf odd; echo '${markup}‹U+001B›[8m‹U+202E›${long}'`);
    expect(await page.locator('main img').count()).toBe(0);
    const overflow = (element) => element.scrollWidth - element.clientWidth;
    for (const part of ['html', '.command']) expect(await page.locator(part).evaluate(overflow)).toBe(0);
  });

  test('a grant is given on a card, and revoked', async () => {
    await signIn(`/ui/approvals/${await submit('granted')}`);
    await page.getByLabel('How long to allow it').selectOption('For 15 minutes');
    await button('Approve').click();
    await page.getByText('Approved.').waitFor();
    await page.getByRole('link', { name: 'Grants' }).click();
    await button('Revoke').click();
    await page.getByText('No grants').waitFor();
    expect((await server.request('GET', '/grants', { token: server.tokens.approver })).body).toEqual([]);
  });

  test('an undo overwrites a later edit on request, and is taken back', async () => {
    const text = () => readFileSync(join(server.workspace, 'memo.txt'), 'utf8');
    writeFiles(server.workspace, { 'memo.txt': 'first' });
    const { id } = (await server.request('POST', '/execute', { body: { command: 'echo second > memo.txt' } })).body;
    writeFiles(server.workspace, { 'memo.txt': 'edited later' });
    await signIn(`/ui/approvals/${id}`);
    await button('Undo').click();
    await button('Overwrite').waitFor();
    expect(text()).toBe('edited later');
    await button('Overwrite').click();
    await button('Take back').waitFor();
    expect(text()).toBe('first');
    await button('Take back').click();
    await expect.poll(text, { timeout: 30_000 }).toBe('edited later');
  });

  test('a paused session is resumed', async () => {
    const sessionId = 'paused/one two';
    const send = async (command) => (await server.request('POST', '/execute', { body: { command, sessionId } })).body;
    for (let count = 0; count < 10; count++) {
      const id = await submit(`refused-${count}`, { sessionId });
      await server.request('POST', `/approvals/${id}/reject`, { token: server.tokens.approver });
    }
    expect((await send('echo again')).status).not.toBe('completed');
    await signIn('/');
    await page.getByRole('link', { name: 'Grants' }).click();
    await button('Resume').click();
    await page.getByText('Resumed.').waitFor();
    expect((await send('echo again')).status).toBe('completed');
  });

  test('only an approver signs in, and neither half of a sign-in decides alone', async () => {
    await signIn('/', server.tokens.agent);
    await page.getByText("That is an agent's token").waitFor();
    const id = await submit('guarded');
    await signIn(`/ui/approvals/${id}`);
    await button('Approve').waitFor();

    const [{ name, value, httpOnly }] = await page.context().cookies();
    const [key] = await page.evaluate(() => Object.values(localStorage));
    const cookie = `${name}=${value}`;
    expect(httpOnly).toBe(true);
    for (const headers of [{ cookie }, { 'x-csrf-token': key }, { cookie, 'x-csrf-token': 'A'.repeat(43) }]) {
      expect((await server.request('POST', `/approvals/${id}/approve`, { token: null, headers })).status).toBe(401);
    }
    expect((await execution(id, 0)).status).toBe('pending');

    await button('Sign out').click();
    await page.getByLabel('Approver token').waitFor();
    expect(await page.context().cookies()).toEqual([]);
    expect((await page.reload()).headers()['content-security-policy']).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
  });
});
