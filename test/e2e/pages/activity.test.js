import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { segmentPath } from '../../../packages/store/src/audit/layout.ts';
import { PATIENCE, useBrowser } from './visit.js';

vi.setConfig({ testTimeout: 180_000, hookTimeout: 120_000 });

/** A state folder with yesterday's verdicts `echo 0` to `echo COUNT-1`, of which only the first is RED. */
function homeWithVerdicts(count) {
  const home = tempFolder();
  const start = new Date(Date.now() - 86_400_000).setUTCHours(0, 0, 0, 0);
  const path = segmentPath(home, { day: new Date(start).toISOString().slice(0, 10), chain: 'old', first: 1 });
  const line = (seq) =>
    `{"v":1,"chain":"old","seq":${seq + 1},"at":"${new Date(start + seq).toISOString()}","type":"verdict","id":"old-${seq}","caller":"agent","via":"evaluate","command":"echo ${seq}","context":{"cwd":"/srv"},"verdict":"${seq ? 'GREEN' : 'RED'}","code":"c","reason":"Why.","tier":"static"}\n`;
  mkdirSync(dirname(path));
  for (let from = 0; from < count; from += 10_000) {
    appendFileSync(path, Array.from({ length: 10_000 }, (_, index) => line(from + index)).join(''));
  }
  return home;
}

describe.skipIf(missing('chromium'))('the activity view (needs chromium)', () => {
  const visit = useBrowser();
  const commandsOn = (page) => () => page.locator('.what > a').allTextContents();

  test('verdicts from everywhere appear live, by session, with colour and reason', async () => {
    const { page, server, signIn, run, send, item, button } = await visit();
    await signIn('/ui/activity');
    await run('echo first', { sessionId: 'one' });
    await item('echo first').getByText('Completed.').waitFor();

    await send('/evaluate', { command: 'git push --force origin main', sessionId: 'two', intent: 'Ship it' });
    onTestFinished(() => server.cli(['stop']));
    const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'echo hooked' } };
    const input = JSON.stringify({ ...call, session_id: 'three', cwd: server.workspace });
    await server.cli(['hook', 'claude'], { stdin: undefined, input });
    await run('echo last', { sessionId: 'one' });
    await page.getByText('3 new').waitFor();
    expect(await page.locator('.feed li > code').allTextContents()).toEqual([
      'echo last',
      'echo hooked',
      'git push --force origin main',
    ]);

    await button('Add to the list').click();
    await expect
      .poll(commandsOn(page), PATIENCE)
      .toEqual(['echo last', 'echo first', 'echo hooked', 'git push --force origin main']);
    expect(await page.locator('.group').allInnerTexts()).toEqual(
      ['one', 'three', 'two'].map((name) => expect.stringContaining(`session ${name}`)),
    );
    expect(await item('git push').innerText()).toMatch(/YELLOW.*would .*main/s);
    await item('git push').getByRole('link').click();
    await page.getByText('Ship it').waitFor();
  });

  test('after 55 more commands, a refusal is found and a command just approved is on top', async () => {
    const { page, signIn, send, run, submit, asApprover, execution, button } = await visit();
    const commands = commandsOn(page);
    await run('echo "', { sessionId: 'odd' });
    const id = await submit('waited');
    await send('/evaluate/batch', { requests: Array(55).fill({ command: 'ls' }) });
    await asApprover('POST', `/approvals/${id}/approve`);
    await execution(id);
    await signIn('/ui/activity');
    expect(await commands()).toEqual(['rm -rf waited', ...Array(50).fill('ls')]);

    await page.getByLabel('Verdict', { exact: true }).selectOption('RED');
    await expect.poll(commands, PATIENCE).toEqual(['echo "']);
    expect(page.url()).toMatch(/activity\?verdict=RED$/);
    await page.goBack();
    await expect.poll(commands, PATIENCE).toHaveLength(51);
    expect(await page.getByLabel('Verdict', { exact: true }).inputValue()).toBe('');
    await page.getByLabel('Search commands').fill('rf wait');
    await button('Search').click();
    await expect.poll(commands, PATIENCE).toEqual(['rm -rf waited']);
    await page.getByRole('link', { name: 'session work' }).click();
    await expect.poll(() => page.getByLabel('Session', { exact: true }).inputValue(), PATIENCE).toBe('work');
    await page.getByLabel('Since').fill('lately');
    await button('Search').click();
    await page.getByText('must be an age such as 2h').waitFor();
  });

  test('a million records are paged and searched', async () => {
    const { page, signIn, send } = await visit({ home: homeWithVerdicts(1_000_000) });
    const commands = commandsOn(page);
    const from = (first) => Array.from({ length: 50 }, (_, index) => `echo ${first - index}`);
    await signIn('/ui/activity');
    expect(await commands()).toEqual(from(999_999));
    await page.getByRole('link', { name: 'Older' }).click();
    await expect.poll(commands, PATIENCE).toEqual(from(999_949));
    await page.reload();
    await expect.poll(commands, PATIENCE).toEqual(from(999_949));

    await page.getByLabel('Verdict', { exact: true }).selectOption('RED');
    await expect.poll(commands, PATIENCE).toEqual(['echo 0']);
    await send('/evaluate', { command: 'echo "' });
    await page.getByText('1 new').waitFor();
    await page.getByRole('link', { name: 'echo 0' }).click();
    await page.getByRole('heading', { name: 'Why.' }).waitFor();
  });
});
