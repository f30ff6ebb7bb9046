import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { installedHook, tempRepository } from '@shellgate/test-support/hooks';
import { missing } from '@shellgate/test-support/needs';
import { expect, onTestFinished, test } from 'vitest';

test.skipIf(missing('git'))(
  "behind a hook, a repository's worktrees are its workspace (needs git)",
  { timeout: 90_000 },
  async () => {
    const project = tempRepository({ 'a.txt': 'a' });
    const { home, cli, judge, before, after, send } = await installedHook({ project });
    onTestFinished(() => cli(['stop']));
    const add = (name) => execFileSync('git', ['worktree', 'add', '-q', join(home, name)], { cwd: project });
    const inFolder = async (cwd, command) =>
      (await send({ cwd, tool_name: 'Bash', tool_input: { command } })).permissionDecision;
    add('before');

    expect(await judge(`echo b > ${home}/before/b.txt`)).toMatch(/^allow/);
    expect(await inFolder(join(home, 'before'), 'echo b > b.txt')).toBe('allow');
    expect(await before('Edit', { file_path: join(home, 'before/a.txt') })).toBe('silent');

    add('unasked');
    expect(await judge(`echo b > ${home}/unasked/b.txt`)).toMatch(/^ask/);
    const command = `git worktree add ${home}/allowed`;
    expect(await judge(command)).toMatch(/^ask/);
    add('allowed');
    await after('Bash', { command }, {});
    expect(await judge(`echo b > ${home}/allowed/b.txt`)).toMatch(/^allow/);
  },
);
