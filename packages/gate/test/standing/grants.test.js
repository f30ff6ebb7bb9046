import { execFileSync } from 'node:child_process';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { deployment, PATIENT, RISKY } from '../support/gates.js';

function repository() {
  const parts = deployment();
  const env = { PATH: process.env.PATH, HOME: tempFolder() };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: parts.workspace,
      env,
    });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'start');
  const request = (command) => ({ command, sessionId: 's', context: { cwd: parts.workspace } });
  const verdictOn = async (command) => (await parts.gate.evaluate(request(command))).verdict;
  const add = (name) => writeFiles(parts.workspace, { [name]: 'draft' });
  return { ...parts, request, verdictOn, add };
}

describe.skipIf(missing('git'))('grants (needs git)', PATIENT, () => {
  test.each(['execute', 'requestApproval'])('a stale approval from %s says so, and grants nothing', async (submit) => {
    const { gate, request, add, read } = repository();
    add('shown.txt');
    const { id } = await gate[submit](request('git clean -fd'));
    add('later.txt');
    expect(await gate.approve(id, { grant: 'session' })).toMatchObject({ status: 'stale' });
    expect(await gate.listGrants()).toEqual([]);
    expect(await gate[submit](request('git clean -fd'))).toMatchObject({ status: 'pending' });
    expect(read('later.txt')).toBe('draft');
  });

  test.each(['git clean -fd', 'rm -r notes', 'git clean -fd; no-such-tool'])(
    'a grant for `%s` covers the files that were shown, and no others',
    async (command) => {
      const { gate, request, verdictOn, add } = repository();
      add('notes/shown.txt');
      await gate.approve((await gate.requestApproval(request(command))).id, { grant: 'session' });
      expect((await gate.listGrants())[0].covers).toEqual([expect.stringContaining('losing only notes/shown.txt')]);
      expect(await verdictOn(command)).toBe('GREEN');
      expect(await verdictOn(`git reset -q; ${command}`)).toBe('YELLOW');
      add('notes/later.txt');
      expect(await verdictOn(command)).toBe('YELLOW');
    },
  );

  test.each([
    ['git branch -D old', 'git branch -D release'],
    ['git stash drop', 'git stash clear'],
  ])('a grant for `%s` does not cover `%s`', async (granted, other) => {
    const { gate, request, verdictOn } = repository();
    await gate.approve((await gate.requestApproval(request(granted))).id, { grant: 'session' });
    expect([await verdictOn(granted), await verdictOn(other)]).toEqual(['GREEN', 'YELLOW']);
  });
});

test('an approval that is cancelled before its turn grants nothing', PATIENT, async () => {
  const { gate, another } = deployment();
  const { id } = await gate.execute({ command: RISKY });
  await gate.close();
  const elsewhere = another({ workspaces: [] });
  await elsewhere.approve(id, { grant: { minutes: 5 } });
  expect(await elsewhere.listGrants()).toEqual([]);
  await elsewhere.cancel(id);
  expect(await elsewhere.listGrants()).toEqual([]);
});
