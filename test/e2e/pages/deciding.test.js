import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test, vi } from 'vitest';
import { draftWorkspace } from '../draft-workspace.js';
import { PATIENCE, useBrowser } from './visit.js';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

describe.skipIf(missing('chromium'))('deciding on the approval page (needs chromium)', () => {
  const visit = useBrowser();

  test('a card arrives live, and is approved', async () => {
    const { page, signIn, submit, execution, button } = await visit();
    await signIn('/');
    await page.getByText('Nothing is waiting').waitFor();
    const id = await submit('live', { more: ' && echo finished', intent: 'tidy up' });
    expect(await page.locator('mark').textContent()).toBe('rm -rf live');
    const card = await page.getByRole('article').textContent();
    for (const part of ['tidy up', 'not verified', 'live/plan.md', 'can be undone']) expect(card).toContain(part);

    await button('Approve').click();
    await page.getByText('Approved “rm -rf live && echo finished”.').waitFor();
    expect((await execution(id)).status).toBe('completed');
    await page.getByRole('link', { name: 'Details' }).click();
    await page.getByText('finished', { exact: true }).waitFor();
  });

  test('a link opens one card, which is rejected by keyboard while others arrive', async () => {
    const { page, server, signIn, submit, execution, asApprover } = await visit();
    const id = await submit('linked');
    const { url } = await asApprover('GET', `/approvals/${id}`);
    expect(await (await fetch(url)).text()).not.toContain('linked');
    await signIn(url.replace(server.url, ''));
    await page.getByLabel('Comment for the agent').fill('Keep them');
    await submit('other');
    await page.waitForResponse(/parts/);
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    expect(await execution(id)).toMatchObject({ status: 'rejected', decision: { comment: 'Keep them' } });
    expect(await page.getByRole('article').count()).toBe(1);
  });

  test('mark-up stays text, hidden characters show, and a phone sees all of a long command', async () => {
    const { page, signIn, submit } = await visit({ width: 360, height: 740 });
    const markup = '"></code></pre><img src=x onerror=alert(1)>';
    const long = 'w'.repeat(3000);
    const more = `; echo '${markup}\u001b[8m\u202e${long}'`;
    const id = await submit('odd', { more, intent: markup, stdin: markup, sessionId: markup });
    await signIn(`/ui/approvals/${id}`);
    expect(await page.locator('.command').textContent()).toBe(`rm -rf odd; echo '${markup}‹U+001B›[8m‹U+202E›${long}'`);
    const overflow = (element) => element.scrollWidth - element.clientWidth;
    expect(await page.locator('.command').evaluate(overflow)).toBe(0);
    for (const view of [`approvals/${id}`, 'approvals', `activity?grep=${encodeURIComponent(markup)}`]) {
      await page.goto(new URL(`/ui/${view}`, page.url()).href);
      await page.getByText('rm -rf odd').first().waitFor();
      expect([await page.locator('main img').count(), await page.locator('html').evaluate(overflow)]).toEqual([0, 0]);
    }
  });

  test('a draft outlasts Back and a reload', async () => {
    const { page, signIn, submit } = await visit();
    await submit('drafted');
    await signIn('/');
    const fields = [page.getByLabel('Comment for the agent'), page.getByLabel('How long to allow it')];
    const draft = () => Promise.all(fields.map((field) => field.inputValue()));
    await fields[0].fill('Only the old ones');
    await fields[1].selectOption('For 1 hour');
    await page.getByRole('link', { name: 'Grants' }).click();
    await page.getByText('No grants').waitFor();
    await page.goBack();
    expect(await draft()).toEqual(['Only the old ones', '60']);
    await page.reload();
    expect(await draft()).toEqual(['Only the old ones', '60']);
  });

  test('on a phone a notice covers no button, and Tab goes on to the next card', async () => {
    const { page, signIn, submit, item, button } = await visit({ width: 390, height: 740 });
    for (const folder of ['p1', 'p2', 'p3']) await submit(folder);
    await signIn('/');
    await button('Reject', item('rm -rf p2')).press('Enter');
    const notice = page.getByText('Rejected “rm -rf p2”.');
    const covered = await notice.evaluate((element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      const boxes = [...document.querySelectorAll('button')].map((each) => each.getBoundingClientRect());
      return boxes.filter((box) => box.top < bottom && top < box.bottom && box.left < right && left < box.right).length;
    });
    expect(covered).toBe(0);
    await item('rm -rf p2').getByText('Rejected', { exact: true }).waitFor();
    await page.keyboard.press('Tab');
    expect(await page.evaluate(() => document.activeElement.closest('.card').dataset.name)).toBe('rm -rf p3');
  });

  test('thirty cards are grouped and rejected in bulk, and the queue says that a session is paused', async () => {
    const { page, signIn, submit, run, asApprover, button } = await visit();
    const sessions = ['busy/one two', 'calm', 'busy/one two'];
    for (let count = 0; count < 30; count++) await submit(`many-${count}`, { sessionId: sessions[count % 3] });
    await signIn('/');
    expect(await page.locator('.group h2').allInnerTexts()).toEqual([
      'agent · session busy/one two',
      'agent · session calm',
    ]);
    await button('Reject these…').first().click();
    expect(await page.locator('dialog li').count()).toBe(20);
    await submit('unseen', { sessionId: sessions[0] });
    await page.getByText('31 commands waiting').waitFor();
    await page.getByLabel('Reason').fill('Stop deleting');
    await button('Reject 20').click();
    await page.getByText('11 commands waiting').waitFor();
    const history = await asApprover('GET', '/approvals?view=history');
    expect(history.filter(({ decision }) => decision?.comment === 'Stop deleting')).toHaveLength(20);

    await page.getByText('1 session paused after many refusals: busy/one two').waitFor();
    await button('Resume').click();
    await page.getByText('Resumed the session “busy/one two”.').waitFor();
    expect((await run('echo again', { sessionId: sessions[0] })).status).toBe('completed');
    await button('Reject all…').click();
    await button('Cancel').click();
    expect(await asApprover('GET', '/approvals')).toHaveLength(11);
  });

  test('a running command shows its output, in colour, and is stopped', async () => {
    const { page, signIn, run, execution, button } = await visit();
    const { id } = await run(String.raw`printf '\033[32mup %s\033[0m \033[8mand\033[2K on\r\n' now; sleep 100`, {
      background: true,
    });
    await signIn(`/ui/approvals/${id}`);
    expect(await page.locator('.running code').textContent()).toBe('up now and on\n');
    expect(await page.locator('.ansi-green').textContent()).toBe('up now');
    await button('Stop').click();
    await page.locator('.badge', { hasText: 'Stopped' }).waitFor();
    expect((await execution(id)).status).toBe('cancelled');
    expect(await page.locator('.outcome').last().textContent()).toContain('up now and on');
  });

  test('only a success looks like one, and a denied card does not say how it would run', async () => {
    const { page, server, signIn, run } = await visit();
    await signIn('/');
    for (const [command, label] of [
      ['true', 'Completed'],
      ['false', 'Failed'],
      ['sleep 30', 'Timed out'],
      ['echo "', 'Denied'],
    ]) {
      await page.goto(
        `${server.url}/ui/approvals/${(await run(command, { timeoutSeconds: label === 'Timed out' ? 1 : 30 })).id}`,
      );
      const badge = page.locator('.badge');
      expect([await badge.textContent(), await badge.getAttribute('class')]).toEqual([
        label,
        label === 'Completed' ? 'badge good' : 'badge bad',
      ]);
    }
    expect(await page.getByRole('article').textContent()).not.toMatch(/sandbox|undone/);
  });

  test('a grant is given on a card, reads plainly, and links to its command', async () => {
    const { page, server, signIn, submit, button } = await visit();
    const id = await submit('granted');
    await signIn(`/ui/approvals/${id}`);
    await page.getByLabel('How long to allow it').selectOption('For 15 minutes');
    await button('Approve').click();
    await page.getByText('Approved “').waitFor();
    await page.getByRole('link', { name: 'Grants' }).click();
    await page.getByText(`Deletes ${server.workspace}/granted (and all below it)`).waitFor();
    await page.getByRole('link', { name: 'rm -rf granted' }).click();
    await expect.poll(() => page.url(), PATIENCE).toContain(id);
  });

  test('a task is allowed its secret always, until that is revoked', async () => {
    const files = { '.env': 'API_KEY=made-up-value-1234\n', 'package.json': '{"scripts":{"test":"node -e 0"}}' };
    const { page, server, signIn, run, submit, execution, item, button } = await visit({
      workspace: draftWorkspace(files),
    });
    const task = () => run('npm test', { needs: { secrets: ['.env'] } });
    const { id } = await task();
    await submit('ordinary');
    await signIn('/');
    expect(await item('rm -rf ordinary').getByLabel('How long to allow it').textContent()).not.toContain('Always');
    await item('npm test').getByText('The code can read the secret').waitFor();
    await item('npm test').getByLabel('How long to allow it').selectOption('always');
    await button('Approve', item('npm test')).click();
    await execution(id);
    expect((await task()).status).toBe('completed');
    await page.getByRole('link', { name: 'Grants' }).click();
    await item(server.workspace).getByText('Lasts until it is revoked.').waitFor();
    await button('Revoke').click();
    await page.getByText('Revoked the grant for “npm test”.').waitFor();
    expect((await task()).status).toBe('pending');
  });
});
