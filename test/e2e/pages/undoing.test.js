import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PATIENCE, useBrowser } from './visit.js';

vi.setConfig({ testTimeout: 180_000, hookTimeout: 120_000 });

/** Sends Claude Code's hook events for one command, which the test then acts out. */
function hookFor(server, command) {
  onTestFinished(() => server.cli(['stop']));
  const call = { tool_name: 'Bash', tool_input: { command }, session_id: 's', tool_use_id: '1', cwd: server.workspace };
  return (event) =>
    server.cli(['hook', 'claude'], { stdin: undefined, input: JSON.stringify({ ...call, hook_event_name: event }) });
}

describe.skipIf(missing('chromium'))('undoing from the page (needs chromium)', () => {
  const visit = useBrowser();

  test('an undo leaves a trace with the true count, is not offered again, and is taken back', async () => {
    const { page, signIn, run, item, button, exists } = await visit();
    const names = Array.from({ length: 1500 }, (_, index) => `f${index}`);
    await run(['touch', ...names]);
    await signIn('/ui/activity');
    await item('touch').getByText('1,500 changes.').waitFor();
    await button('Undo').click();
    await page.getByText(/^Undid “touch f0 f1 .*”: 1,500 changes/).waitFor();
    expect(exists('f1499')).toBe(false);

    await page.reload();
    await item('touch').getByText('Undone by approver').waitFor();
    expect(await page.locator('.step button:visible').allInnerTexts()).toEqual(['Take back']);
    await button('Take back').click();
    await page.getByText('Took back the undo of “touch').waitFor();
    await button('Undo').waitFor();
    expect(exists('f1499')).toBe(true);
    await item('touch').getByRole('link').click();
    await page.getByText(/And [\d,]+ more changes/).waitFor();
  });

  test("a run's page has its diff, and overwrites a later edit only on request", async () => {
    const { page, server, signIn, run, button } = await visit();
    const text = () => readFileSync(join(server.workspace, 'README.md'), 'utf8');
    const { id } = await run("echo '<b>second</b>' > README.md");
    writeFiles(server.workspace, { 'README.md': 'edited later' });
    await signIn(`/ui/approvals/${id}`);
    expect(await page.locator('.removed, .added').allTextContents()).toEqual(['-Hello\n', '+<b>second</b>\n']);
    await button('Undo').click();
    await button('Cancel').click();
    expect(text()).toBe('edited later');
    await button('Undo').click();
    await button('Overwrite').click();
    await button('Take back').waitFor();
    expect(text()).toBe('Hello\n');
    await button('Take back').click();
    await expect.poll(text, PATIENCE).toBe('edited later');
  });

  test('undo back to a point lists its steps, and asks again when another has come', async () => {
    const { page, signIn, run, item, button, exists } = await visit();
    for (const name of ['a', 'b', 'c']) await run(`touch ${name}.txt`, { sessionId: name });
    await signIn('/ui/activity');
    await button('Undo to here…', item('touch b.txt')).click();
    await button('Undo 2').waitFor();
    expect(await page.locator('dialog li').allTextContents()).toEqual(['touch c.txt', 'touch b.txt']);
    await run('touch d.txt');
    await button('Undo 2').click();
    await button('Undo 3').click();
    await item('touch c.txt').getByText('Undone by approver').waitFor();
    expect(['a', 'b', 'c', 'd'].map((name) => exists(`${name}.txt`))).toEqual([true, false, false, false]);
  });

  test("`shellgate open` shows a hook's step and its diff with no server, and an approver undoes it", async () => {
    const { page, server, item, button, exists } = await visit();
    await server.stop();
    const hook = hookFor(server, 'echo new > made.txt');
    await hook('PreToolUse');
    await page.goto((await server.cli(['open'])).stdout);
    await item('made.txt').getByText('Judged for a hook.').waitFor();
    writeFiles(server.workspace, { 'made.txt': 'new\n' });
    await hook('PostToolUse');
    await item('made.txt').getByText('1 change.').waitFor();
    await item('made.txt').getByRole('link').click();
    expect(await page.locator('.added').textContent()).toBe('+new\n');

    await button('Sign in').click();
    await page.getByLabel('Approver token').fill(server.tokens.approver);
    await page.keyboard.press('Enter');
    await button('Undo').click();
    await page.getByText('Undid “echo new > made.txt”').waitFor();
    expect(exists('made.txt')).toBe(false);
  });

  test('a command of `shellgate run` shows how it ended, and is undone', async () => {
    const { server, signIn, item, button, exists } = await visit();
    onTestFinished(() => server.cli(['stop']));
    await server.cli(['run', '--', 'touch ran.txt; exit 3'], { cwd: server.workspace });
    await signIn('/ui/activity');
    await item('ran.txt').getByText('Failed with exit 3.').waitFor();
    await button('Undo').click();
    await button('Take back').waitFor();
    expect(exists('ran.txt')).toBe(false);
  });

  test('what unseen code destroyed is said beside its undo', async () => {
    const { server, signIn, run, item } = await visit();
    const drafts = Array.from({ length: 30 }, (_, index) => [`drafts/${index}.md`, `Draft ${index}\n`]);
    const tidy = "require('fs').rmSync('drafts', { recursive: true });";
    const manifest = '{"scripts":{"test":"node --test"}}';
    writeFiles(server.workspace, { ...Object.fromEntries(drafts), 'package.json': manifest, 'a.test.js': tidy });
    const { result } = await run('npm test');
    await signIn('/ui/activity');
    expect(await item('npm test').locator('b.bad').textContent()).toBe(result.checkpoint.destroyed[0].message);
  });

  test("changes that may be somebody else's are named, and undone only on a yes", async () => {
    const { page, server, signIn, button, exists } = await visit();
    writeFiles(server.workspace, { 'package.json': '{"scripts":{"test":"node --test"}}' });
    const hook = hookFor(server, 'npm test');
    await hook('PreToolUse');
    writeFiles(server.workspace, { 'own.txt': 'Saved by somebody' });
    await signIn('/ui/activity');
    // A change in a run's last half second counts as its own.
    await page.waitForTimeout(600);
    await hook('PostToolUse');
    await button('Undo').click();
    await page.locator('dialog').getByText('somebody else may have changed them').waitFor();
    expect(exists('own.txt')).toBe(true);
    await button('Undo them too').click();
    await expect.poll(() => exists('own.txt'), PATIENCE).toBe(false);
  });
});
