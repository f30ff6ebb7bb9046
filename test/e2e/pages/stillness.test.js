import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test, vi } from 'vitest';
import { PATIENCE, useBrowser } from './visit.js';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

/** Notes where everything that can be clicked is, and gives the way to ask what has left its place since. */
async function watchPlaces(page) {
  await page.evaluate(() => {
    const placeOf = (element) => JSON.stringify(element.getBoundingClientRect());
    const clickable = [...document.querySelectorAll('a, button, select, input, textarea, summary')];
    const places = clickable.map(placeOf);
    const moved = new Set();
    window.moved = () => {
      for (const [index, element] of clickable.entries())
        if (placeOf(element) !== places[index]) moved.add(element.outerHTML);
      return [...moved];
    };
    new MutationObserver(window.moved).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  return () => page.evaluate(() => window.moved());
}

async function restOn(page, button) {
  await button.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button.boundingBox();
  const point = [x + width / 2, y + height / 2];
  await page.mouse.move(...point);
  return point;
}

for (const program of ['chromium', 'firefox-esr']) {
  describe.skipIf(missing(program))(`nothing that can be clicked moves by itself (needs ${program})`, () => {
    const visit = useBrowser(program);

    test.each([1280, 390])('cards that end elsewhere stay, with outcome and draft, at %i px', async (width) => {
      const { page, signIn, submit, send, asApprover, execution, item, button, exists } = await visit({ width });
      const ids = [];
      for (const folder of ['d0', 'd1', 'd2', 'd3']) ids.push(await submit(folder));
      await signIn('/');
      await item('rm -rf d2').getByLabel('Comment for the agent').fill('Half a thought');
      const point = await restOn(page, button('Approve', item('rm -rf d2')));
      const moved = await watchPlaces(page);

      await asApprover('POST', `/approvals/${ids[0]}/approve`);
      await asApprover('POST', `/approvals/${ids[1]}/reject`, { comment: 'Not this one. '.repeat(40) });
      await send(`/executions/${ids[2]}/cancel`);
      await submit('d3');
      await submit('d4', { sessionId: 'another' });
      await submit('d5');
      for (const text of ['Completed.', 'Rejected by approver', 'Cancelled.', 'Sent 2 times', 'rm -rf d5']) {
        await page.getByText(text).first().waitFor();
      }
      expect(await moved()).toEqual([]);
      await page.mouse.click(...point);
      expect(await item('rm -rf d2').getByLabel('Comment for the agent').inputValue()).toBe('Half a thought');
      expect(
        await item('rm -rf d2')
          .locator('.terminal')
          .evaluate((part) => getComputedStyle(part).opacity),
      ).toBe('0.5');

      await button('Reject', item('rm -rf d4')).click();
      await page.getByText('Rejected “rm -rf d4”.').waitFor();
      expect([(await execution(ids[3], 0)).status, exists('d3')]).toEqual(['pending', true]);
      await button('Clear ended').click();
      await expect.poll(() => page.getByRole('article').count(), PATIENCE).toBe(3);
    });

    test('a card that expires stays', async () => {
      const home = tempFolder({ 'policy.yaml': 'version: 1\napprovals: { expirySeconds: 8 }\n' });
      const { page, signIn, submit, button } = await visit({ home });
      await signIn('/');
      await submit('late');
      await button('Approve').waitFor();
      const moved = await watchPlaces(page);
      await page.getByText('Nobody decided in time').waitFor();
      expect([await moved(), await button('Approve').isDisabled()]).toEqual([[], true]);
    });

    test.each([1280, 390])('Undo takes back its own command while newer ones arrive, at %i px', async (width) => {
      const { page, signIn, run, item, button, exists } = await visit({ width });
      await run('touch older.txt');
      await signIn('/ui/activity');
      const point = await restOn(page, button('Undo', item('touch older.txt')));
      const moved = await watchPlaces(page);
      await run('touch newer.txt');
      await page.getByText('touch newer.txt').waitFor();
      await page.mouse.dblclick(...point);
      await page.getByText('Undid “touch older.txt”').waitFor();
      expect([exists('older.txt'), exists('newer.txt'), await moved()]).toEqual([false, true, []]);
    });

    test('on a phone, a row and a page keep their buttons in view and in place while a command ends', async () => {
      const { page, server, signIn, run, send, button } = await visit({ width: 360 });
      await signIn('/');
      for (const name of ['activity', 'approvals']) {
        const { id } = await run(`touch ${name}.txt; echo started; sleep 100`, { background: true });
        await page.goto(`${server.url}/ui/${name}${name === 'approvals' ? `/${id}` : ''}`);
        expect((await button('Stop').boundingBox()).x).toBeGreaterThan(0);
        const moved = await watchPlaces(page);
        await send(`/executions/${id}/cancel`);
        await page.getByText('Stopped.').waitFor();
        expect(await moved()).toEqual([]);
      }
    });

    test('two clicks on Revoke end one grant', async () => {
      const { page, signIn, submit, asApprover, execution, item, button } = await visit();
      for (const folder of ['g1', 'g2']) {
        const id = await submit(folder);
        await asApprover('POST', `/approvals/${id}/approve`, { grant: { minutes: 15 } });
        await execution(id);
      }
      await signIn('/ui/grants');
      const point = await restOn(page, button('Revoke', item('rm -rf g1')));
      const moved = await watchPlaces(page);
      await page.mouse.dblclick(...point);
      await page.getByText('Revoked the grant for “rm -rf g1”.').waitFor();
      await page.getByText('This grant has ended.').waitFor();
      await page.mouse.click(...point);
      expect(await moved()).toEqual([]);
      expect(await asApprover('GET', '/grants')).toMatchObject([{ command: 'rm -rf g2' }]);
    });
  });
}
