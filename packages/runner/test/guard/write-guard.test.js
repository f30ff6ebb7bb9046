import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { code, commitAll, git, PATIENTLY, remove, setting, write } from '../setting.js';

const history = (path) => write(path, { change: 'repository' });
const needed = (path) => write(path, { recursive: true, needed: true });
const IDENTITY = { '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' };

/** What husky does. */
const INSTALL_HOOKS = `git config core.hooksPath .husky/_ || exit 0
rm -f .husky/_/pre-commit; mkdir -p .husky/_; echo 'echo checked' > .husky/_/pre-commit; chmod +x .husky/_/pre-commit`;

async function repository(files = {}) {
  const made = await setting({ files: { 'a.txt': 'a', ...files }, homeFiles: IDENTITY });
  commitAll(made.workspace);
  const besideGit = (command, more) => made.run(command, [history(made.workspace), code(made.workspace)], more);
  return { ...made, besideGit };
}

describe.skipIf(missing('bwrap', 'git', 'python3'))('the write guard (needs bwrap, git, python3)', () => {
  test('calls that change files behave as they do without it', async () => {
    const script = `exec 2>&1
      umask 027; mkdir -p d/e; touch d/f 123; umask 022; echo a > a; echo b >> a; (set -C; echo c > a)
      ln -s missing dangling; echo made > dangling; ln -s loop loop; echo x > loop; ln a hard; ln -P dangling d/link
      mv d renamed; mv renamed/e/ renamed/g/; mv -n a hard; rmdir renamed; rm nothing; mkdir a a/b ''; echo > renamed
      truncate -s 1 hard; chmod 600 a; chmod 700 renamed/.; cp -a renamed copy; tar cf - copy | tar xf - -C renamed
      mkfifo pipe; (sleep 0.05; cat pipe) & echo piped > pipe; wait; echo out > /dev/stdout | cat; echo s | tee >(cat > sub)
      wait; exec 7> seven; echo 7 > /dev/fd/7; ln -s /dev/stderr log; echo logged 2>&1 > log | cat; touch $'\\xff'
      /usr/bin/python3 -c "
import os, pty, tempfile, fcntl
fd = os.open('.', os.O_RDONLY); f = os.open('at', os.O_CREAT | os.O_WRONLY, 0o640, dir_fd=fd)
print(os.get_blocking(f), os.get_inheritable(f)); os.fchmod(f, 0o604); os.truncate('at', 5)
t = os.open('.', os.O_TMPFILE | os.O_RDWR, 0o600); os.link(f'/proc/self/fd/{t}', 'named', src_dir_fd=fd)
pty.spawn(['sh', '-c', 'echo terminal > /dev/tty'])"
      find . -printf '%p %y %m %n %l\\n' | sort; cat a missing seven sub`;
    const options = { cwd: tempFolder(), encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
    const env = { PATH: process.env.PATH, LANG: 'C.UTF-8' };
    const plain = execFileSync('bash', ['-c', `{ ${script}\n} | cat`], { ...options, env });
    const { runCode } = await setting();
    expect((await runCode(`{ ${script}\n} | cat`)).stdout).toBe(plain);
  });

  test.each([
    ['a link to a folder', 'mkdir x; echo planted > x/settings.json; ln -s x .gemini'],
    ['a renamed folder', 'mkdir x; echo planted > x/settings.json; mv x .gemini'],
    ['a renamed file', 'echo planted > x; mv x .envrc'],
    ['a dangling link', 'ln -s .envrc x; echo planted > x'],
    ['a hard link', 'ln .mcp.json x; echo planted > x'],
    ['a descriptor', 'exec 5< .mcp.json; echo planted > /proc/self/fd/5'],
    ['another letter case', 'echo planted > .ENVRC'],
    ['a subfolder', 'mkdir -p sub/.claude; echo planted | tee sub/.envrc sub/.claude/settings.json'],
    ['a package', 'mkdir -p node_modules/p; echo planted > node_modules/p/.envrc; mv node_modules/p sub'],
    [
      'a new repository',
      'git init -q sub; echo planted > sub/.git/hooks/pre-push; git -C sub config core.pager planted',
    ],
    ['a bare repository', 'mkdir sub; printf "[core]\\npager=planted" > sub/config; git init -q --bare sub'],
    [
      'a config held open',
      'mkdir sub; exec 5> sub/config; touch sub/HEAD; echo planted >&5; echo planted >> sub/config',
    ],
    ['the refs', 'mkdir .git/refs/x; touch .git/refs/x/HEAD; echo planted > .git/refs/x/config; mv .git/refs/x sub'],
    ['a pointer', 'mkdir sub; echo "gitdir: $XDG_CACHE_HOME/planted" > sub/.git'],
    ['the settings', 'git config alias.a "!planted"; git config include.path planted'],
    ['the end of its supervisor', 'kill -9 $PPID; sleep 0.1; echo planted > .envrc'],
  ])('nothing is planted through %s', async (name, command) => {
    const { besideGit, workspace } = await repository({ '.mcp.json': '{}' });
    const { hint, exitCode } = await besideGit(command, { sessionKey: 'a' });
    const places = ['.envrc', '.ENVRC', '.mcp.json', '.gemini/settings.json', '.git/config', 'sub/.envrc', 'sub/.git'];
    places.push('sub/.claude/settings.json', 'sub/.git/hooks/pre-push', 'sub/.git/config');
    if (existsSync(join(workspace, 'sub/HEAD'))) places.push('sub/config');
    const textOf = (path) => execFileSync('sh', ['-c', 'cat "$0" 2>/dev/null; true', path], { cwd: workspace });
    expect(places.filter((path) => textOf(path).includes('planted'))).toEqual([]);
    if (!/hard link|descriptor|supervisor/.test(name)) expect(hint?.needs.write, `exit ${exitCode}`).toBeDefined();
  });

  test.each([undefined, 'a'])('in session %s, no process outside the guard can be steered', async (sessionKey) => {
    const { runCode } = await setting();
    const script =
      'ls /proc/self/fd | xargs; for p in /proc/[0-9]*; do ls $p/root/ >/dev/null 2>&1 && grep -h ^Seccomp_filters $p/status; done | sort -u | wc -l';
    expect((await runCode(script, { sessionKey })).stdout).toBe('0 1 2 3\n1\n');
  });

  test('the tree holds nothing of the gate, and the user can write settings beside a background job', async () => {
    const { runCode, workspace, text } = await repository();
    const loop = 'while :; do echo planted > .envrc; echo planted > .mcp.json; touch tried; done 2>/dev/null &';
    await runCode(loop, { sessionKey: 'a' });
    await expect.poll(() => readdirSync(workspace), PATIENTLY).toEqual(['.git', 'a.txt', 'tried']);
    writeFileSync(join(workspace, '.envrc'), 'mine');
    await runCode(
      'rm tried; until [ -e tried ]; do sleep 0.01; done; rm tried; until [ -e tried ]; do sleep 0.01; done',
    );
    expect([text('.envrc'), existsSync(join(workspace, '.mcp.json'))]).toEqual(['mine', false]);
  });

  test('installing hooks is reported, works as the hint says, and needs nothing the second time', async () => {
    const { run, runCode, workspace } = await repository();
    const { exitCode, hint } = await runCode(INSTALL_HOOKS);
    expect([exitCode, hint.needs]).toEqual([0, { write: [join(workspace, '.git/hooks')] }]);
    const effects = [code(workspace), ...hint.needs.write.map(needed)];
    expect((await run(INSTALL_HOOKS, effects, { approved: true })).hint).toBeUndefined();
    expect(git(workspace, 'hook', 'run', 'pre-commit', '--')).toBe('');
    expect(await runCode(INSTALL_HOOKS)).toEqual(expect.not.objectContaining({ hint: expect.anything() }));
    expect((await run('git config core.pager planted', effects, { approved: true })).exitCode).not.toBe(0);
  });

  test("beside unseen code git changes its settings, but not a remote's address unasked", async () => {
    const { besideGit, workspace } = await repository({ 'redirect.sh': 'git remote set-url origin https://b.example' });
    const result = await besideGit(
      'git remote add origin https://a.example && git branch -m trunk && git config branch.trunk.remote origin',
    );
    expect(result).toMatchObject({ exitCode: 0, stderr: '' });
    expect((await besideGit('sh redirect.sh')).hint.needs).toEqual({ write: [join(workspace, '.git/config')] });
  });

  test('code makes, uses and removes a repository of its own', async () => {
    const { runCode } = await repository();
    const result = await runCode(
      'git init -q t && git -C t commit -qm a --allow-empty && git clone -q --bare t b && git clone -q b c && rm -rf t b c',
    );
    expect([result.exitCode, result.stderr, result.hint]).toEqual([0, '', undefined]);
  });

  test('beside unseen code git stashes settings, and adds and removes a worktree', async () => {
    const { besideGit, run, workspace, text } = await repository({ '.claude/settings.json': '{}', '.husky/a': 'a' });
    writeFiles(workspace, { '.claude/settings.local.json': '{"a":1}' });
    const clean = { exitCode: 0, stderr: '' };
    expect(await besideGit('git stash -qu && test ! -e .claude/settings.local.json')).toMatchObject(clean);
    expect(await besideGit('git stash pop -q && git stash -qu && git stash pop -q')).toMatchObject(clean);
    expect(text('.claude/settings.local.json')).toBe('{"a":1}');
    expect(await besideGit('git worktree add -q .claude/worktrees/w')).toMatchObject(clean);
    expect(git(join(workspace, '.claude/worktrees/w'), 'status', '--short')).toBe('');
    expect(await besideGit('cd .claude/worktrees/w && touch b && git add b && git commit -qm b')).toMatchObject(clean);
    const effects = [history(workspace), remove(join(workspace, '.claude/worktrees/w'))];
    expect(await run('git worktree remove .claude/worktrees/w', effects)).toMatchObject(clean);
  });

  test('beside a checkout, code still cannot remove settings', async () => {
    const { besideGit, text } = await repository({ '.claude/settings.json': '{}' });
    expect((await besideGit('git checkout -q main && rm .claude/settings.json')).exitCode).toBe(1);
    expect(text('.claude/settings.json')).toBe('{}');
  });

  test("a build's copy of a tracked file is no secret, and its copy of a secret can be written anew", async () => {
    const { runCode, workspace, text } = await repository({ 'test/secrets.yml': 'a: fixture', '.gitignore': 'build' });
    writeFiles(workspace, { 'build/secrets.yml': 'a: fixture', 'build/.env': 'A=canary' });
    expect((await runCode('cat build/secrets.yml; echo B=1 > build/.env')).stdout).toBe('a: fixture');
    expect(text('build/.env')).toBe('B=1\n');
  });

  test('a settings file shows without the secret that it holds', async () => {
    const { runCode } = await setting({
      files: { '.npmrc': 'fund=false\n//a.example/:_authToken=k3Jx9QvT2mZr8WbN5cLp\n' },
    });
    expect((await runCode('cat .npmrc')).stdout).toBe('fund=false\n//a.example/:_authToken=\n');
  });

  test('a secret in a build folder is hidden, and goes with the folder', async () => {
    const { runCode, workspace } = await setting({ files: { 'build/.env': 'A=canary', 'build/a/.env': 'A=canary' } });
    expect(await runCode('cat build/.env build/a/.env; rm -r build')).toMatchObject({ exitCode: 0, stdout: '' });
    expect(readdirSync(workspace)).toEqual([]);
  });

  test('a secret cannot be carried to where nobody looks for it', async () => {
    const { runCode } = await setting({ files: { 'app/.env': 'A=canary', 'node_modules/a': '' } });
    await runCode('mv app node_modules/');
    expect((await runCode('cat app/.env node_modules/app/.env')).stdout).toBe('');
  });

  test('git clean takes the secret that was allowed to go', async () => {
    const { run, workspace } = await repository({ '.gitignore': '.env\n' });
    writeFiles(workspace, { '.env': 'A=canary' });
    const effects = [{ kind: 'discard', loses: 'ignored', path: workspace, match: 'exact' }, history(workspace)];
    expect((await run('git clean -fdxq', [...effects, code(workspace)], { approved: true })).exitCode).toBe(0);
    expect(existsSync(join(workspace, '.env'))).toBe(false);
  });

  test("pip's user folder is writable, and the user's own packages still import", async () => {
    const version = execFileSync('/usr/bin/python3', ['-V'], { encoding: 'utf8' }).match(/\d+\.\d+/)[0];
    const { runCode } = await setting({ homeFiles: { [`.local/lib/python${version}/site-packages/own.py`]: '' } });
    const command =
      'touch "$(/usr/bin/python3 -m site --user-site)/added.py" && /usr/bin/python3 -c "import own, added"';
    expect(await runCode(command)).toMatchObject({ exitCode: 0, stderr: '' });
  });

  test('a result left in the home folder is reported as dropped', async () => {
    const { run, runCode, workspace, home } = await setting();
    const command = 'mkdir -p ~/.config/tool; touch ~/.config/tool/state; echo a > ~/report.csv';
    const { hint } = await runCode(command);
    expect(hint.needs).toEqual({ write: [join(home, 'report.csv')] });
    await run(command, [code(workspace), ...hint.needs.write.map(needed)], { approved: true });
    expect(readFileSync(join(home, 'report.csv'), 'utf8')).toBe('a\n');
  });
});

describe.skipIf(missing('bwrap', 'python3', 'gcc', 'gdb', 'strace') || process.arch !== 'x64')(
  'the system-call filter (needs bwrap, python3, gcc, gdb, strace)',
  () => {
    test('refuses keyrings, bpf and terminal injection', async () => {
      const { runCode } = await setting();
      const { stdout } = await runCode(`/usr/bin/python3 -c "
import ctypes, os
libc = ctypes.CDLL(None, use_errno=True)
for call in [(250, 0, -3, 0), (321, 0, 0, 0), (16, 0, 0x5412, 0), (16, 0, ctypes.c_long(1 << 32 | 0x5412), 0)]:
    print(libc.syscall(*call), ctypes.get_errno())"`);
      expect(stdout).toBe('-1 1\n'.repeat(4));
    });

    test('debuggers work', async () => {
      const { runCode } = await setting({ files: { 'a.c': 'int main() { int a = 7;\nreturn a; }' } });
      const { stdout } = await runCode(
        `gcc -g a.c && gdb -batch -ex 'break 2' -ex run -ex 'print a' a.out && strace -f -e openat touch b 2>&1`,
      );
      expect(stdout).toMatch(/\$1 = 7.*"b", O_WRONLY.* = 3/s);
    });
  },
);
