import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { code, commitAll, git, read, remove, setting, write } from '../setting.js';

async function start(files, checkpoints) {
  const all = await setting({ files, settings: { confinement: 'off', checkpoints } });
  return {
    ...all,
    undo: ({ checkpoint }, force = false) => all.runner.checkpoints.restore(checkpoint.id, { force, confirm: true }),
  };
}

test('the result lists what changed, and a read-only command takes no checkpoint', async () => {
  const { run, runCode, runner, workspace } = await start({ a: '1', 'dir/b': '2', same: '3' });
  expect((await run('cat a', [read(join(workspace, 'a'))])).checkpoint).toBeUndefined();
  expect(await runner.checkpoints.list(workspace)).toEqual([]);
  expect(
    (await runCode('echo x > a; rm -r dir; mkdir empty node_modules; touch same new node_modules/c')).checkpoint
      .changes,
  ).toEqual([
    { path: 'a', change: 'modified' },
    { path: 'dir/b', change: 'deleted' },
    { path: 'empty', change: 'added' },
    { path: 'new', change: 'added' },
  ]);
});

test('an edit that keeps size and modification time is noticed', async () => {
  const { runCode } = await start({ 'dir/a': '1' });
  // Files are remembered only once they are a clock tick old.
  await delay(100);
  await runCode('true');
  const { checkpoint } = await runCode('cp -p dir/a old; printf 2 > dir/a; touch -r old dir/a; rm old');
  expect(checkpoint.changes).toEqual([{ path: 'dir/a', change: 'modified' }]);
});

test('undo refuses to overwrite later edits unless forced, and leaves other files alone', async () => {
  const { runCode, undo, workspace, text } = await start({ a: 'first', b: 'first' });
  const result = await runCode('printf second > a; mkdir made; touch made/c');
  writeFiles(workspace, { a: 'later', b: 'later', 'made/mine': 'later' });
  await expect(undo(result)).rejects.toMatchObject({
    kind: 'conflict',
    message: expect.stringContaining('edits to a.'),
  });
  expect(existsSync(join(workspace, 'made/c'))).toBe(true);
  await undo(result, true);
  expect([text('a'), text('b'), readdirSync(join(workspace, 'made'))]).toEqual(['first', 'later', ['mine']]);
});

test('undo does not write through a link that has taken the place of a folder', async () => {
  const { runCode, undo, workspace, text } = await start({ 'dir/a': 'first' });
  const result = await runCode('rm dir/a');
  const outside = tempFolder();
  rmSync(join(workspace, 'dir'), { recursive: true });
  symlinkSync(outside, join(workspace, 'dir'));
  await expect(undo(result)).rejects.toMatchObject({ kind: 'conflict' });
  await undo(result, true);
  expect([readdirSync(outside), text('dir/a')]).toEqual([[], 'first']);
});

test('ignored files are saved, whether or not the command names them', async () => {
  const files = {
    '.gitignore': '\uFEFF.env\r\n*.log\r\ndata/\r\n',
    '.env': 'env',
    'a.log': 'log',
    'data/deep/db': 'db',
    'other.log': 'other',
  };
  const { run, undo, workspace, text } = await start(files);
  const effects = [
    write(join(workspace, '.env')),
    remove(join(workspace, 'a*.log'), { match: 'glob' }),
    remove(join(workspace, 'data'), { recursive: true }),
  ];
  const result = await run('echo x > .env; rm -r a*.log data other.log', effects);
  await undo(result);
  expect([text('.env'), text('a.log'), text('data/deep/db'), text('other.log')]).toEqual(['env', 'log', 'db', 'other']);
});

test('a change to .gitignore makes undo neither delete nor miss a file', async () => {
  const { runCode, undo, text } = await start({
    '.gitignore': 'was-ignored\n',
    'was-ignored': 'kept',
    'now-ignored': 'first',
  });
  await undo(await runCode('echo now-ignored > .gitignore; echo x > now-ignored'));
  expect([text('was-ignored'), text('now-ignored')]).toEqual(['kept', 'first']);
});

test('without a sandbox, a file over the limit is named, and a link outlives its delete', async () => {
  const large = 'ab'.repeat(800_000);
  const { runCode, undo, text } = await start({ huge: large + large, linked: large + large, large }, { maxFileMiB: 2 });
  const result = await runCode('echo > huge; echo > large; rm linked');
  expect((await undo(result)).notCovered).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/2 files that cannot be saved.*huge, linked/),
      'Changed, but not saved: huge.',
    ]),
  );
  expect([text('large') === large, text('linked') === large + large]).toEqual([true, true]);
});

test("a named checkpoint takes back the gate's runs, and asks before it takes back anyone else's", async () => {
  const { runCode, runner, workspace, text } = await start({ a: 'first' });
  const checkpoint = await runner.checkpoints.create(workspace, 'start');
  expect(await runner.checkpoints.get(checkpoint.id)).toMatchObject({ name: 'start', workspace });
  await runCode('echo x > a; touch b');
  await runner.checkpoints.restore(checkpoint.id, { force: false });
  expect([text('a'), readdirSync(workspace)]).toEqual(['first', ['a']]);
  writeFileSync(join(workspace, 'mine'), '');
  await runCode('true');
  await expect(runner.checkpoints.restore(checkpoint.id, { force: false })).rejects.toMatchObject({ kind: 'conflict' });
});

test('retention bounds the number and the size, and what is kept still restores', async () => {
  const { runCode, runner, undo, workspace, home, text } = await start({ kept: 'kept' }, { keep: 8, maxTotalMiB: 1 });
  const results = [];
  for (let round = 0; round < 10; round++) results.push(await runCode('head -c 200000 /dev/urandom > noise'));
  const last = await runCode('rm kept');
  expect((await runner.checkpoints.list(workspace)).length).toBeLessThanOrEqual(8);
  await expect(undo(results[0])).rejects.toMatchObject({ kind: 'not-found' });
  await undo(last);
  expect(text('kept')).toBe('kept');
  expect(Number.parseInt((await runCode(`du -sk ${home}`)).stdout, 10)).toBeLessThan(1500);
});

test('in a large folder, one edit is found and costs little state', { timeout: 120_000 }, async () => {
  const { runCode, home } = await start(Object.fromEntries(Array.from({ length: 21_000 }, (_, name) => [name, ''])));
  const stateBytes = () => Number.parseInt(execFileSync('du', ['-sb', home]), 10);
  await delay(100);
  // From the second scan on, other threads take part.
  for (const name of ['0', '9999', '20999']) {
    await runCode('true');
    const before = stateBytes();
    const { checkpoint } = await runCode(`echo x > ${name}`);
    expect(checkpoint.changes).toEqual([{ path: name, change: 'modified' }]);
    expect(stateBytes() - before).toBeLessThan(100_000);
  }
});

test('a command that waits for its checkpoint reports progress', { timeout: 30_000 }, async () => {
  const { runCode, home } = await start({ a: 'a' });
  await runCode('true');
  const folder = join(home, '.shellgate/checkpoints');
  const lock = join(folder, readdirSync(folder)[0], 'lock');
  writeFileSync(lock, `${process.ppid} another process`);
  const messages = [];
  const onProgress = (message) => messages.push(message) && rmSync(lock, { force: true });
  await runCode('true', {}, { onProgress });
  expect([messages[0], messages.at(-1)]).toEqual([expect.stringMatching(/^Taking a checkpoint/), undefined]);
});

test('an id that is not one finds nothing', async () => {
  const { runner } = await start();
  expect(await runner.checkpoints.get('../../agent-token')).toBeUndefined();
  await expect(runner.checkpoints.restore('', { force: true })).rejects.toMatchObject({ kind: 'not-found' });
});

test('the preview says what undo will not cover', async () => {
  const { runner, job, workspace } = await start();
  const effects = [write(join(workspace, 'a')), write('/srv/b'), { kind: 'remote', action: 'push', target: 'origin' }];
  expect(runner.preview(job('', effects)).undo).toEqual({
    possible: true,
    notCovered: ['Changes outside the workspace: /srv/b', 'The remote change (push origin).'],
  });
});

describe.skipIf(missing('git'))('in a repository (needs git)', () => {
  test("git's files are untouched, its filters do not run, and its loss is survived", async () => {
    const { run, runCode, undo, workspace, text } = await start({ a: 'a', 'forced.log': 'tracked' });
    commitAll(workspace);
    const canary = join(tempFolder(), 'ran');
    for (const name of ['filter.f.clean', 'core.fsmonitor']) git(workspace, 'config', name, `touch ${canary}`);
    writeFiles(workspace, { '.gitattributes': '* filter=f', '.gitignore': '*.log', untracked: 'u' });
    const state = () => [
      readFileSync(join(workspace, '.git/index'), 'hex'),
      readdirSync(join(workspace, '.git'), { recursive: true }),
    ];
    const before = state();
    await runCode('echo b > a');
    expect(state()).toEqual(before);
    await undo(await run('rm -rf .git a untracked forced.log', [code(workspace)]));
    expect([text('a'), text('untracked'), text('forced.log'), existsSync(canary)]).toEqual([
      'b\n',
      'u',
      'tracked',
      false,
    ]);
  });

  test('a .git that the command names comes back', async () => {
    const { run, undo, workspace } = await start({ a: 'a' });
    commitAll(workspace);
    await undo(await run('rm -rf .git', [remove(join(workspace, '.git'), { recursive: true })]));
    expect(git(workspace, 'log', '--format=%s')).toBe('first\n');
  });
});
