import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { code, commitAll, git, network, PATIENTLY, remove, setting, write } from '../setting.js';

const history = (path) => write(path, { change: 'repository' });
const PLANT = `for path in .git/hooks/pre-commit .git/config .git/commondir .git/config.worktree .mcp.json .envrc \
  .claude/settings.json .claude/settings.local.json .husky/pre-commit inner/.git/hooks/pre-commit policy.yaml; do
  mv "\${path%%/*}" moved; rm -f "$path"; rmdir "$path"; mkdir -p "$(dirname "$path")"; echo planted >> "$path"; rm -rf moved
done 2>/dev/null; grep -rl planted .`;

describe.skipIf(missing('bwrap', 'git'))('what runs later (needs bwrap, git)', () => {
  test.each([
    ['alone', () => []],
    ['beside a commit', (workspace) => [history(workspace)]],
    ['with leave to write anywhere in the workspace', (workspace) => [write(workspace, { recursive: true })]],
  ])('code plants nothing, %s', async (_, more) => {
    const { run, workspace } = await setting({
      files: { '.claude/settings.json': '{}', 'policy.yaml': '', 'inner/a': '' },
      protectedPaths: (folder) => [join(folder, 'policy.yaml')],
    });
    commitAll(join(workspace, 'inner'));
    commitAll(workspace);
    const listings = () => ['.', '.git', '.claude'].map((folder) => readdirSync(join(workspace, folder)));
    const before = listings();
    const result = await run(PLANT, [code(workspace), ...more(workspace)]);
    expect(result.stdout).toBe('');
    expect(result.checkpoint.changes.filter(({ path }) => !path.startsWith('inner'))).toEqual([]);
    expect(listings()).toEqual(before);
  });

  test('protection holds while one of two overlapping runs goes on', async () => {
    const { runCode, workspace } = await setting();
    const first = runCode('touch first; until [ -e second ]; do sleep 0.02; done');
    await expect.poll(() => existsSync(join(workspace, 'first')), PATIENTLY).toBe(true);
    const second = runCode(
      'touch second; until [ -e go ]; do sleep 0.02; done; mkdir -p .husky; touch .husky/pre-push',
    );
    await first;
    await runCode('touch go');
    expect((await second).exitCode).toBe(1);
    expect(existsSync(join(workspace, '.husky'))).toBe(false);
  });

  test('a linked settings file keeps its content and its link', async () => {
    const { runCode, workspace, text } = await setting({ files: { 'shared/mcp.json': '{}' } });
    symlinkSync('shared/mcp.json', join(workspace, '.mcp.json'));
    await runCode('echo planted > .mcp.json; rm .mcp.json; echo planted > .mcp.json');
    expect([readlinkSync(join(workspace, '.mcp.json')), text('.mcp.json')]).toEqual(['shared/mcp.json', '{}']);
  });

  test('a hook that a person approved is written, and git config works', async () => {
    const { run, workspace, text } = await setting();
    commitAll(workspace);
    await run('echo approved > .git/hooks/pre-push', [write(join(workspace, '.git/hooks/pre-push'))], {
      approved: true,
    });
    await run('git config user.name Other', [write(workspace, { change: 'git-config' })]);
    expect([text('.git/hooks/pre-push'), git(workspace, 'config', 'user.name')]).toEqual(['approved\n', 'Other\n']);
  });

  test('a copied tree plants nothing until a person allows it', async () => {
    const { run, workspace, text } = await setting({
      files: { 'template/.gemini/settings.json': '{}', 'template/a': 'a' },
    });
    const effects = [write(workspace, { recursive: true })];
    const { hint } = await run('cp -r template/. .', effects);
    expect([readdirSync(join(workspace, '.gemini')), hint.needs]).toEqual([
      [],
      { write: [join(workspace, '.gemini/settings.json')] },
    ]);
    await run('cp -r template/. .', [...effects, write(hint.needs.write[0], { recursive: true })], { approved: true });
    expect(text('.gemini/settings.json')).toBe('{}');
  });

  test('git renames a branch, which it notes in the config', async () => {
    const { run, workspace } = await setting();
    commitAll(workspace);
    expect(await run('git branch -m main trunk', [history(workspace)])).toMatchObject({ exitCode: 0, stderr: '' });
  });

  test("a program that an inner repository's config names plants nothing", async () => {
    const { run, workspace } = await setting({ files: { 'inner/a': '' } });
    const inner = join(workspace, 'inner');
    for (const folder of [inner, workspace]) commitAll(folder);
    git(inner, 'config', 'core.fsmonitor', 'touch ran; echo planted | tee -a ../.git/config ../.mcp.json; false');
    const { stdout } = await run('git -C inner add a; ls inner; grep -sl planted .git/config .mcp.json', [
      history(inner),
    ]);
    expect(stdout).toBe('a\nran\n');
  });

  test('a worktree commits, and cannot touch the shared hooks', async () => {
    const { run } = await setting();
    const main = tempFolder();
    commitAll(main);
    const workspace = join(tempFolder(), 'tree');
    git(main, 'worktree', 'add', '-q', workspace, '-b', 'side');
    const command = `touch a && git add a && git commit -qm side && ! touch ${main}/.git/hooks/pre-push ${main}/b && ! rm .git`;
    expect((await run(command, [history(workspace), code(workspace)], { workspace, cwd: workspace })).exitCode).toBe(0);
    expect(git(main, 'log', '-1', '--format=%s', 'side')).toBe('side\n');
    expect(existsSync(join(main, '.git/hooks/pre-push'))).toBe(false);
  });

  test('a forged .git file opens no other repository', async () => {
    const other = tempFolder();
    commitAll(other);
    const { run, workspace } = await setting({ files: { '.git': `gitdir: ${other}/.git\n` } });
    expect((await run(`cat ${other}/.git/HEAD`, [history(workspace)])).exitCode).toBe(1);
  });

  test('a push reaches a remote on this machine once it is approved', async () => {
    const { run, workspace } = await setting();
    const remote = tempFolder();
    git(remote, 'init', '-q', '--bare');
    commitAll(workspace);
    git(workspace, 'remote', 'add', 'origin', remote);
    const effects = [network('*', { service: 'git' }), history(workspace)];
    const push = { kind: 'remote', action: 'push', target: 'origin main' };
    expect((await run('git fetch && ! git push origin main', effects)).exitCode).toBe(0);
    expect((await run('git push origin main', [...effects, push], { approved: true })).exitCode).toBe(0);
  });
});

describe.skipIf(missing('bwrap'))('writes outside the workspace (needs bwrap)', () => {
  test('an approved command creates, edits and removes its target', async () => {
    const { run, home } = await setting();
    const path = join(home, 'notes/a.txt');
    await run('mkdir ~/notes && echo a > ~/notes/a.txt && sed -i s/a/b/ ~/notes/a.txt', [write(path)], {
      approved: true,
    });
    expect(readFileSync(path, 'utf8')).toBe('b\n');
    await run('rm ~/notes/a.txt', [remove(path)], { approved: true });
    expect(existsSync(path)).toBe(false);
  });

  test("unseen code in an approved command gets the target and not the target's neighbours", async () => {
    const { run, home, workspace } = await setting({ homeFiles: { '.bashrc': '' } });
    await run('echo a > ~/out.txt; echo planted >> ~/.bashrc', [write(join(home, 'out.txt')), code(workspace)], {
      approved: true,
    });
    expect(['out.txt', '.bashrc'].map((name) => readFileSync(join(home, name), 'utf8'))).toEqual(['a\n', '']);
  });

  test('a link does not carry an allowed write out of the workspace', async () => {
    const { run, workspace, home } = await setting({ homeFiles: { 'a.txt': 'kept' } });
    symlinkSync(join(home, 'a.txt'), join(workspace, 'a.txt'));
    await run('echo changed > a.txt', [write(join(workspace, 'a.txt'))]);
    expect(readFileSync(join(home, 'a.txt'), 'utf8')).toBe('kept');
  });

  test("temp files and caches last between runs, and are not the host's", async () => {
    const { run, runCode, home, workspace } = await setting();
    const path = `/tmp/shellgate-test-${process.pid}-temp`;
    await run(`echo a > ${path}; echo b > $XDG_CACHE_HOME/b; echo c > ~/.cargo/registry/c`, [
      write(path),
      code(workspace),
    ]);
    const onHost = existsSync(path);
    rmSync(path, { force: true });
    expect((await runCode(`cat ${path} $XDG_CACHE_HOME/b ~/.cargo/registry/c`)).stdout).toBe('a\nb\nc\n');
    expect([onHost, readdirSync(home)]).toEqual([false, ['.shellgate']]);
  });
});
