import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test, vi } from 'vitest';
import { code, commitAll, setting, write } from '../setting.js';

vi.setConfig({ testTimeout: 60_000 });

/** Each command prints the first process of its sandbox, whose number no later sandbox of the session has. */
async function inSession(options) {
  const parts = await setting(options);
  async function run(command, more, effects = [code(parts.workspace)]) {
    const line = `awk '/^PPid/ { print $2 }' /proc/$PPID/status; ${command}`;
    const result = await parts.run(line, effects, { sessionKey: 's', ...more });
    const [sandbox, ...lines] = result.stdout.trimEnd().split('\n');
    return { ...result, sandbox, text: lines.join('\n') };
  }
  return { ...parts, run };
}

describe.skipIf(missing('bwrap', 'git'))("a session's sandbox (needs bwrap and git)", () => {
  test('is kept, and each command has its own folder, variables, output, exit code and changes', async () => {
    const { run, workspace } = await inSession({ files: { 'src/a': '' } });
    const first = await run('echo $ONE > one; echo first >&2; exit 3', { env: { ONE: '1' } });
    const second = await run('echo "$ONE" $PWD $(ls /proc/self/fd) | tee two', { cwd: join(workspace, 'src') });
    expect([first.exitCode, first.stderr, second.exitCode, second.stderr]).toEqual([3, 'first\n', 0, '']);
    expect([second.sandbox, second.text]).toEqual([first.sandbox, ` ${workspace}/src 0 1 2 3`]);
    expect([first, second].map(({ checkpoint }) => checkpoint.changes.map(({ path }) => path))).toEqual([
      ['one'],
      ['src/two'],
    ]);
  });

  test("does not keep one command's leave to write for the next", async () => {
    const { run, workspace, text } = await inSession();
    commitAll(workspace);
    const effects = [code(workspace), write(join(workspace, '.envrc'))];
    const allowed = await run('echo allowed > .envrc', { approved: true }, effects);
    const next = await run('echo planted > .envrc');
    expect([next.sandbox, text('.envrc')]).toEqual([allowed.sandbox, 'allowed\n']);
  });

  test('never passes from unseen code to an understood command', async () => {
    const { run, workspace } = await inSession();
    const understood = () => run('touch a', {}, [write(join(workspace, 'a'))]);
    const [first, second, third] = [await run('true'), await understood(), await understood()];
    expect(second.sandbox).not.toBe(first.sandbox);
    expect(third.sandbox).toBe(second.sandbox);
  });

  test.each([
    ['a file in the home folder', 'echo x > ~/.left', 'cat ~/.left'],
    ['a link in place of its own', 'ln -sfn /tmp ~/.cargo/git', 'readlink ~/.cargo/git | grep -x /tmp'],
    ["the home folder's mode", 'chmod 500 ~', 'test $(stat -c %a ~) = 500'],
    ['a socket', `perl -MIO::Socket::UNIX -e 'IO::Socket::UNIX->new(Local => "/dev/shm/s")'`, 'test -e /dev/shm/s'],
    ['shared memory', 'ipcmk -M 4096', 'ipcs -m | grep 4096'],
    [
      'a limit on its first process',
      `prlimit --nofile=99 --pid $(awk '/^PPid/ { print $2 }' /proc/$PPID/status)`,
      'test $(ulimit -n) = 99',
    ],
  ])('is new after a command has left %s', async (_, leave, find) => {
    const { run } = await inSession();
    const first = await run(leave);
    const next = await run(find);
    expect([first.exitCode, next.exitCode]).toEqual([0, 1]);
    expect(next.sandbox).not.toBe(first.sandbox);
  });

  test('is not shared with a background process, and is new once it was stopped or killed', async () => {
    const { run } = await inSession();
    const first = await run('sleep 60 >/dev/null 2>&1 &');
    const second = await run('sleep 60', { timeoutSeconds: 2 });
    const third = await run('kill -9 $PPID');
    const last = await run('echo fine');
    expect(new Set([first, second, third, last].map(({ sandbox }) => sandbox)).size).toBe(4);
    expect([second.outcome, third.exitCode, last.text]).toEqual(['timed_out', 137, 'fine']);
  });

  test('gives what a stopped shell has started a moment to tidy up', async () => {
    const { run, text } = await inSession();
    await run(`sh -c 'trap "sleep 0.2; echo tidy > done" TERM; sleep 60 & wait'; true`, { timeoutSeconds: 3 });
    expect(text('done')).toBe('tidy\n');
  });

  test('hides a secret that has appeared, or was saved anew, since the last command', async () => {
    const { run, workspace } = await inSession();
    await run('true');
    for (const round of [1, 2]) {
      writeFileSync(join(workspace, 'draft'), `PASSWORD=canary-${round}`);
      renameSync(join(workspace, 'draft'), join(workspace, '.env'));
      expect((await run('wc -c < .env')).text).toBe('0');
    }
    expect((await run('true')).sandbox).toBe((await run('true')).sandbox);
  });

  test('hides a folder of secrets that was made anew', async () => {
    const { run, home } = await inSession({ homeFiles: { '.ssh/id_ed25519': 'canary' } });
    const look = () =>
      run('ls ~/.ssh', {}, [code(home), { kind: 'read', path: home, match: 'exact', recursive: true }]);
    expect((await look()).text).toBe('');
    rmSync(join(home, '.ssh'), { recursive: true });
    mkdirSync(join(home, '.ssh'));
    writeFileSync(join(home, '.ssh/id_ed25519'), 'canary');
    expect((await look()).text).toBe('');
  });

  test('shows a workspace that was made anew', async () => {
    const { run, workspace, text } = await inSession();
    await run('true');
    rmSync(workspace, { recursive: true });
    mkdirSync(workspace);
    await run('echo new > file');
    expect(text('file')).toBe('new\n');
  });
});
