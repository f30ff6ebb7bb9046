import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startWebhookReceiver } from '@shellgate/test-support/webhook-receiver';
import { describe, expect, onTestFinished, test } from 'vitest';
import { auditOf, deployment, eventually, PATIENT, refusedAs } from '../support/gates.js';

const TOOL = 'node_modules/.bin/jest';
const MIB = 1024 * 1024;
const shell = (cwd, script) => execFileSync('sh', ['-ec', script], { cwd, encoding: 'utf8', stdio: 'pipe' });
const COMMIT_ALL =
  'git init -qb main; git config user.name t; git config user.email t@example.com; git add -A; git commit -qm first';

/** A repository behind a sandboxed gate. `unseen` runs a shell script that the gate cannot read. */
function project(files = {}, execution = {}, options = {}) {
  const own = {
    '.gitignore': 'data/\n*.db*\nnode_modules\n',
    'a.txt': 'a',
    [TOOL]: '#!/bin/sh\nexec sh -c "$TEST_SCRIPT"\n',
  };
  const all = deployment({ files: own, execution, ...options });
  const { gate, workspace } = all;
  shell(workspace, `chmod +x ${TOOL}; ${COMMIT_ALL}`);
  writeFiles(workspace, files);
  async function run(command, more) {
    const execution = await gate.execute({ command, ...more });
    if (execution.status !== 'pending') return execution;
    await gate.approve(execution.id);
    return gate.wait(execution.id);
  }
  const unseen = (script, more) => gate.execute({ command: TOOL, env: { TEST_SCRIPT: script }, ...more });
  const sh = (script) => shell(workspace, script);
  const gitState = () => sh('git status -sb; git log --all --format="%H %D"; git stash list');
  return { ...all, run, unseen, sh, gitState, has: (name) => existsSync(join(workspace, name)) };
}

describe.skipIf(missing('git', 'bwrap'))('undo (needs git and bwrap)', PATIENT, () => {
  describe('what cannot be copied', () => {
    const large = { 'video.mp4': 'v'.repeat(3 * MIB) };
    const small = { checkpoints: { maxFileMiB: 2 } };

    test('is deleted unasked, as a link keeps it for its owner alone', async () => {
      const { gate, read, home, workspace } = project(large, small);
      const { id, evaluation } = await gate.execute({ command: 'rm video.mp4' });
      expect([evaluation.verdict, read('video.mp4')]).toEqual(['GREEN', undefined]);
      expect(shell(home, 'find checkpoints -perm /077')).toBe('');
      await gate.undo(id);
      expect(read('video.mp4') === large['video.mp4']).toBe(true);
      expect(statSync(join(workspace, 'video.mp4'))).toMatchObject({ nlink: 1, mode: 0o100644 });
    });

    test.each(['echo x >> video.mp4', 'mv video.mp4 b; echo x > b', `rm video.mp4; ${TOOL}`])(
      'makes `%s` ask, and the card names it',
      async (command) => {
        const { gate } = project(large, small);
        const { id, evaluation } = await gate.execute({ command });
        expect(evaluation).toMatchObject({ verdict: 'YELLOW', code: 'undo.unsaved' });
        expect((await gate.getApproval(id)).undo.notCovered[0]).toMatch(/^1 file that cannot be saved.*video\.mp4/);
      },
    );

    test('is read-only for unseen code, until a person allows it', async () => {
      const { gate, unseen, read } = project(large, small);
      const { result } = await unseen('echo x > video.mp4; rm -f video.mp4');
      expect(read('video.mp4')).toHaveLength(3 * MIB);
      const { id, status } = await unseen('echo x > video.mp4', { needs: result.hint.needs });
      expect(status).toBe('pending');
      await gate.approve(id);
      expect((await gate.wait(id)).result.checkpoint.notCovered).toContain('Changed, but not saved: video.mp4.');
    });

    test('does not crowd out what git lacks, and a named checkpoint says what it could not keep', async () => {
      const assets = Object.fromEntries([1, 2, 3].map((n) => [`assets/${n}`, `${n}`.repeat(MIB - 1)]));
      const { gate, unseen, sh, read, workspace } = project(assets, { checkpoints: { maxTotalMiB: 4 } });
      sh('git add assets; git commit -qm assets; head -c 900000 /dev/urandom > zz-new.js');
      const named = await gate.createCheckpoint({ name: 'start' });
      expect(named.notCovered.join()).toMatch(/2 files that cannot be saved.*assets/);
      await gate.undo((await unseen('rm zz-new.js')).id);
      expect(read('zz-new.js')).toBeDefined();
      truncateSync(join(workspace, 'assets/3'));
      const { notCovered } = await gate.restoreCheckpoint(named.id, { force: true });
      expect(notCovered).toContain('Not restored, as there is no copy: assets/3.');
    });

    test('is everything, once the disk is down to its floor', async () => {
      const { gate } = project({ 'notes.md': 'notes' }, { checkpoints: { minFreeMiB: 2 ** 40 } });
      expect((await gate.execute({ command: 'echo x > notes.md' })).evaluation.code).toBe('undo.unsaved');
      const { id } = await gate.execute({ command: 'rm notes.md' });
      expect((await gate.undo(id)).changes).toEqual([{ path: 'notes.md', change: 'added' }]);
    });
  });

  describe("git's state", () => {
    test('comes back after a later gc', async () => {
      const { gate, run, sh, gitState } = project();
      sh('git switch -qc side; echo side > a.txt; git commit -qam side; git switch -q main; git gc -q');
      const before = gitState();
      const { id, result } = await run('git branch -D side');
      expect(result.checkpoint.git).toContainEqual({ path: 'refs/heads/side', change: 'deleted' });
      sh('git reflog expire --expire=now --all; git gc -q --prune=now');
      await gate.undo(id);
      expect([gitState(), sh('git show side:a.txt; git fsck')]).toEqual([before, 'side\n']);
    });

    test('is a conflict after a later commit or a push, but not after `git status`', async () => {
      const { gate, run, sh, gitState } = project();
      const remote = tempFolder();
      sh(`git init -q --bare ${remote}; git remote add origin ${remote}; git push -qu origin main`);
      const before = gitState();
      const commit = () => run('echo b > a.txt && git commit -qam edit');
      const first = await commit();
      sh('touch a.txt; git status');
      await gate.undo(first.id);
      expect(gitState()).toBe(before);

      const second = await commit();
      sh('git push -q');
      await expect(gate.undo(second.id)).rejects.toMatchObject({
        field: 'force',
        message: expect.stringContaining('pushed commits'),
      });
      sh('git commit -q --allow-empty -m later');
      await expect(gate.undo(second.id)).rejects.toThrow('later commits from refs/heads/main');
    });

    test('is a conflict when a branch that the run made has been checked out', async () => {
      const { gate, run, sh } = project();
      const { id } = await run('git branch side');
      sh('git switch -q side');
      await expect(gate.undo(id)).rejects.toThrow('checked out, refs/heads/side');
    });

    test("in a linked worktree is moved back, and another worktree's branch is not", async () => {
      const { another, sh, workspace } = project();
      const linked = join(tempFolder(), 'linked');
      sh(`git worktree add -qb side ${linked}`);
      const gate = another({ workspaces: [linked], execution: { confinement: 'off' } });
      const command = 'echo b > a.txt && git commit -qam side && until [ -e go ]; do sleep 0.05; done; rm go';
      const { id } = await gate.execute({ command, background: true });
      await eventually(() => sh('git log -1 --format=%s side')).toBe('side\n');
      shell(workspace, `git commit -q --allow-empty -m meanwhile; touch ${linked}/go`);
      await gate.wait(id);
      await gate.undo(id);
      expect(sh('git log -1 --format=%s side; git log -1 --format=%s main')).toBe('first\nmeanwhile\n');
      expect(shell(linked, 'git status -s')).toBe('');
    });
  });

  describe('what unseen code destroyed', () => {
    test.skipIf(missing('sqlite3')).each([
      ['sqlite3 app.db "delete from users"', 'lost 500 of its 501 rows, with all of users'],
      [
        'sqlite3 -cmd ".dbconfig no_ckpt_on_close on" app.db "drop table notes"',
        'lost 1 of its 501 rows, with all of notes',
      ],
      [': > app.db', 'was emptied'],
      ['rm app.db', 'was removed'],
      ['sqlite3 app.db "delete from users where id < 9; insert into notes values (2)"', undefined],
      ['mv app.db other.db', undefined],
    ])('is told for `%s` (needs sqlite3)', async (script, fate) => {
      const { gate, unseen, sh, home } = project();
      const rows =
        'with n(i) as (select 1 union select i + 1 from n limit 500) insert into users select i, hex(randomblob(50)) from n';
      sh(
        `sqlite3 app.db "pragma journal_mode=wal; create table users(id, name); create table notes(id); insert into notes values (1); ${rows}"`,
      );
      const { id, result } = await unseen(script);
      const destroyed = fate && [{ kind: 'database', message: `The database app.db ${fate}.`, paths: ['app.db'] }];
      expect(result.checkpoint.destroyed).toEqual(destroyed);
      expect((await auditOf(home)).find(({ type }) => type === 'outcome').destroyed).toEqual(destroyed);
      await gate.undo(id);
      expect(sh('sqlite3 app.db "select count(*) from users, notes"')).toBe('500\n');
    });

    test('goes to the webhook with its undo, although nobody was asked', async () => {
      const { url, secret, stop, events } = await startWebhookReceiver();
      onTestFinished(stop);
      const { id } = await project({ 'app.db': 'rows' }, {}, { webhook: { url, secret } }).unseen('rm app.db');
      const data = { id, destroyed: [{ kind: 'database' }], undo: `shellgate undo ${id}` };
      await eventually(() => events).toMatchObject([{ type: 'execution.destroyed', data }]);
    });

    test('includes uncommitted work in bulk, but not formatting or what git has', async () => {
      const { unseen } = project({ 'one.js': 'one', 'two.js': 'two' });
      expect(
        (await unseen('sed -i s/o/0/ one.js two.js; rm a.txt .gitignore')).result.checkpoint.destroyed,
      ).toBeUndefined();
      expect((await unseen('rm one.js; : > two.js')).result.checkpoint.destroyed).toMatchObject([
        { kind: 'uncommitted', paths: ['one.js', 'two.js'] },
      ]);
    });
  });

  describe("others' changes", () => {
    async function overlapping(execution) {
      const all = project({ 'mine.txt': 'before' }, execution);
      const { id } = await all.unseen('echo a > by-a; until [ -e by-b ]; do sleep 0.05; done', { background: true });
      await eventually(() => all.has('by-a')).toBe(true);
      writeFiles(all.workspace, { 'mine.txt': 'edited' });
      await all.gate.execute({ command: 'echo b > by-b && sleep 0.3' });
      await all.gate.wait(id);
      return { ...all, id, left: () => [all.read('by-a'), all.read('by-b'), all.read('mine.txt')] };
    }

    test('are left alone, as the sandbox saw what the run wrote', async () => {
      const { gate, id, left } = await overlapping({});
      await gate.undo(id);
      expect(left()).toEqual([undefined, 'b\n', 'edited']);
    });

    test('want a yes without a sandbox', async () => {
      const { gate, id, left } = await overlapping({ confinement: 'off' });
      await expect(gate.undo(id)).rejects.toMatchObject({
        field: 'confirm',
        message: expect.stringContaining('by-a, mine.txt.'),
      });
      await gate.undo(id, { confirm: true, keep: ['mine.txt'] });
      expect(left()).toEqual([undefined, 'b\n', 'edited']);
    });

    test("and another caller's checkpoints are out of an agent's reach", async () => {
      const { gate } = project();
      const [one, other] = ['one', 'other'].map((name) => gate.as({ name, role: 'agent' }));
      const { id } = (await one.execute({ command: 'rm a.txt' })).result.checkpoint;
      await refusedAs('not-found', other.restoreCheckpoint(id));
      await refusedAs('forbidden', one.diffCheckpoint(id));
      await refusedAs('forbidden', one.purgeCheckpoints());
      expect([await other.listCheckpoints(), await one.listCheckpoints()]).toMatchObject([[], [{ id }]]);
    });
  });

  test('is recorded on the execution, can be repeated, and can go back over several runs', async () => {
    const { gate, run, read } = project();
    const runs = [await run('echo b > a.txt'), await run('echo c > a.txt; touch new')];
    const undone = () => Promise.all(runs.map(async ({ id }) => (await gate.getExecution(id)).undone?.total));
    const { checkpointId } = await gate.undo(runs[0].id, { since: true });
    expect([read('a.txt'), read('new'), await undone()]).toEqual(['a', undefined, [2, 2]]);
    expect(await gate.undo(runs[1].id)).toMatchObject({ changes: [], checkpointId });
    await gate.restoreCheckpoint(checkpointId);
    expect([read('a.txt'), await undone()]).toEqual(['c\n', [undefined, undefined]]);
  });

  test('is said to leave out only the dependencies that the command can reach', async () => {
    const { gate } = project({ 'notes/a.md': 'a', 'site/a.md': 'a', 'site/node_modules/b.js': 'b' });
    const gaps = async (command) => (await gate.getApproval((await gate.execute({ command })).id)).undo.notCovered;
    expect(await gaps('rm -r notes')).toEqual([]);
    expect(await gaps('rm -r site')).toEqual([expect.stringMatching(/rebuilt: site\/node_modules\.$/)]);
  });

  describe('of data deep in ignored build output', () => {
    const data = {
      'build/app/state/shop.db': 'd'.repeat(2 * MIB),
      'build/runs/1/loss.csv': '1,2',
      'build/runs/1/loss.png': 'plot',
    };
    const files = {
      '.gitignore': 'node_modules\nbuild\n',
      'build/app/main.o': 'o',
      'build/runs/1/run.log': 'l',
      ...data,
    };

    test.each([
      'rm -rf build',
      'rm -rf build/*',
      'rm -rf build; mkdir build',
      ': > build/app/state/shop.db; rm -r build/runs',
    ])('brings back what unseen `%s` destroyed, and warns of it', async (script) => {
      const { gate, unseen, read } = project(files);
      const { id, result } = await unseen(script);
      expect(result.checkpoint.changes.map(({ path }) => path)).toEqual(Object.keys(data));
      expect(result.checkpoint.destroyed).toMatchObject([{ kind: 'database', paths: ['build/app/state/shop.db'] }]);
      await gate.undo(id);
      expect(Object.keys(data).map(read)).toEqual(Object.values(data));
    });

    test('brings back a large file from a folder that the command names', async () => {
      const { gate, read } = project(files);
      await gate.undo((await gate.execute({ command: 'rm -rf build' })).id);
      expect(Object.keys(data).map(read)).toEqual(Object.values(data));
    });

    test('finds data that came after the last checkpoint', async () => {
      const { gate, unseen, read, sh } = project(files);
      await unseen('echo new > build/app/main.o; echo b > a.txt');
      sh('mkdir -p build/app/more; echo 3 > build/app/more/late.csv');
      await gate.undo((await unseen('rm -r build')).id);
      expect(read('build/app/more/late.csv')).toBe('3\n');
    });
  });

  test("covers a file's other names", async () => {
    const { gate, run, sh, read } = project();
    sh('mkdir deep; ln a.txt deep/twin');
    const { id, result } = await run('echo b > a.txt && rm a.txt');
    expect(result.checkpoint.total).toBe(2);
    await gate.undo(id);
    expect([read('a.txt'), read('deep/twin')]).toEqual(['a', 'a']);
  });

  test('covers what a run left in the background', async () => {
    const { gate, has, workspace } = project({ 'notes.md': 'notes' });
    const { id } = await gate.execute({
      command: '(until [ -e go ]; do sleep 0.05; done; rm notes.md) &',
      sessionId: 's',
    });
    writeFileSync(join(workspace, 'go'), '');
    await eventually(() => has('notes.md')).toBe(false);
    await eventually(async () => (await gate.listCheckpoints())[0].total).toBe(1);
    await gate.undo(id);
    expect([has('notes.md'), has('go')]).toEqual([true, true]);
  });

  test('keeps an only copy through runs that change nothing or little, until it is purged', async () => {
    const { gate, run, has, home } = project({ 'notes.md': 'only copy' }, { checkpoints: { keep: 2 } });
    const { id } = await run('rm notes.md');
    for (const command of ['mkdir -p .', 'mkdir -p .'])
      expect((await gate.undo((await run(command)).id)).total).toBe(0);
    expect(await gate.listCheckpoints()).toHaveLength(1);
    for (let line = 0; line < 5; line++) await run('echo x >> a.txt');
    const [first, ...rest] = await gate.listCheckpoints();
    expect([rest.length, await gate.listCheckpoints({ cursor: first.id, limit: 1 })]).toEqual([2, rest.slice(0, 1)]);
    await gate.undo(id);
    expect(has('notes.md')).toBe(true);
    await gate.purgeCheckpoints();
    const files = readdirSync(join(home, 'checkpoints'), { recursive: true });
    expect(files.filter((name) => /(objects|records|held)\//.test(name))).toEqual([]);
  });

  test("hides the operator's secret files in a diff, and a removed secret wherever it went", async () => {
    const files = { 'vault/words': 'words that nobody may see\n', '.env': 'API_TOKEN=zq81-not-a-real-one\n' };
    const { gate, run } = project(files, {}, { secretPaths: ['vault'] });
    const { result } = await run('(echo copy; cat .env) > b.txt; rm .env vault/words');
    const diff = JSON.stringify(await gate.diffCheckpoint(result.checkpoint.id));
    expect(diff).toContain('+copy');
    expect(diff).not.toMatch(/nobody|zq81/);
  });

  test('shows a diff, in which a secret file is only named', async () => {
    const { gate, run } = project({ '.env': 'PLAIN=words-that-nobody-may-see\n' });
    const { result } = await run('mv .env saved.txt; echo b >> a.txt');
    expect((await gate.diffCheckpoint(result.checkpoint.id)).files).toEqual([
      { path: '.env', change: 'deleted', omitted: 'secret' },
      { path: 'a.txt', change: 'modified', patch: expect.stringMatching(/^@@ -1,1 \+1,1 @@\n-a\n.*\+ab\n$/s) },
      { path: 'saved.txt', change: 'added', omitted: 'secret' },
    ]);
  });
});

test('the history comes in pages, without outputs', PATIENT, async () => {
  const { gate } = deployment();
  const ids = [];
  for (const count of [1, 5000, 2]) ids.unshift((await gate.execute({ command: `seq ${count}` })).id);
  const page = await gate.listApprovals({ view: 'history', limit: 1, cursor: ids[0] });
  expect(page).toMatchObject([{ id: ids[1], result: { stdout: '', stdoutBytes: 23_893 } }]);
  expect((await gate.getApproval(ids[1])).result.stdout).toHaveLength(23_893);
  await refusedAs('invalid-input', gate.listApprovals({ view: 'history', cursor: 'none' }));
});
