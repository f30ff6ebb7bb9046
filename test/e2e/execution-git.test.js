import { chmodSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { agentAt } from './agent.js';

const SETTINGS = { '.husky/pre-commit': 'true\n', '.claude/settings.json': '{}', '.vscode/tasks.json': '{}' };

async function repository(options) {
  const workspace = tempFolder({ 'a.txt': 'a' });
  const remote = tempFolder();
  const agent = await agentAt(workspace, options);
  agent.git(remote, 'init', '--bare', '-b', 'main');
  await agent.passes('git init -b main && git add -A && git commit -m first');
  return { ...agent, workspace, remote };
}

function writeScript(path, text) {
  writeFiles(dirname(path), { [path.slice(dirname(path).length)]: `#!/bin/sh\n${text}\n` });
  chmodSync(path, 0o755);
}

describe.skipIf(missing('bwrap', 'git'))('git through /execute (needs bwrap, git)', { timeout: 120_000 }, () => {
  test('an approved push reaches a local remote: configured, named, or of an inner clone', async () => {
    const { passes, passesOnceApproved, git, remote } = await repository();
    await passesOnceApproved(`git push ${remote} main`);
    await passes(`git remote add origin ${remote}`);
    await passesOnceApproved('git push -u origin main:configured');
    await passes(`git clone ${remote} inner`);
    await passes('git -C inner fetch');
    await passesOnceApproved('cd inner && git push origin main:inner');
    expect(git(remote, 'branch', '--format=%(refname:short)')).toBe('configured\ninner\nmain\n');
  });

  test("hooks run, and cannot plant one in the push's remote", async () => {
    const { passes, passesOnceApproved, workspace, remote } = await repository();
    writeScript(join(workspace, '.git/hooks/pre-commit'), 'echo checked');
    writeScript(join(workspace, '.git/hooks/pre-push'), `touch ${remote}/hooks/canary; true`);
    expect((await passes('git commit --allow-empty -m second')).stderr).toContain('checked');
    await passesOnceApproved(`git push ${remote} main`);
    expect(existsSync(join(remote, 'hooks/canary'))).toBe(false);
  });

  test('checkout and stash update tracked hooks and settings, also beside a hook', async () => {
    const { passes, git, workspace } = await repository();
    writeFiles(workspace, SETTINGS);
    await passes('git checkout -b tooling && git add -A && git commit -m tooling');
    writeFiles(workspace, { '.claude/settings.json': '{ }' });
    for (const command of ['git stash', 'git checkout main', 'git switch tooling']) {
      await passes(command);
      expect(git(workspace, 'status', '--short'), command).toBe('');
    }
    writeScript(join(workspace, '.git/hooks/post-checkout'), 'true');
    for (const command of ['git checkout main', 'git switch tooling']) {
      expect((await passes(command)).hint, command).toBeUndefined();
      expect(git(workspace, 'status', '--short'), command).toBe('');
    }
  });

  test('a stand-in ssh finds the key only while git calls its remote', async () => {
    const tools = tempFolder();
    writeScript(join(tools, 'bin/ssh'), 'cat ~/.ssh/id_ed25519 ~/.aws/credentials >&2; exit 1');
    const { execute, git, workspace } = await repository({
      homeFiles: { '.ssh/id_ed25519': 'ssh canary\n', '.aws/credentials': 'aws canary\n' },
      env: { PATH: `${tools}/bin:${process.env.PATH}` },
    });
    git(workspace, 'remote', 'add', 'origin', 'git@example.invalid:project.git');
    writeFiles(workspace, { 'package.json': '{"scripts":{"test":"node --test"}}' });
    writeFiles(workspace, { 'a.test.js': "require('node:child_process').execSync('git ls-remote');" });
    expect((await execute('git fetch')).result.stderr.match(/\w+ canary/g)).toEqual(['ssh canary']);
    const { result } = await execute('npm test');
    expect(result.stdout).toContain('id_ed25519: No such file');
    expect(result.stdout).not.toContain('canary');
  });
});
