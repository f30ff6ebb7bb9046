import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { auditOf, deployment, PATIENT, RISKY, refusedAs } from '../support/gates.js';

const context = { os: 'linux', cwd: '/home/dev/shop' };
const PUSH = 'git push --force';

describe('reported facts', PATIENT, () => {
  test('the gate names what it lacks, and judges by what it is told', async () => {
    const { gate, home } = deployment();
    const request = { command: 'bash test.sh && git checkout .', context };
    const missing = {
      files: ['test.sh'],
      paths: ['test.sh'],
      folders: [],
      git: true,
      branches: false,
      inherited: false,
    };
    await expect(gate.evaluate(request, { gather: true })).rejects.toMatchObject({ missing: [missing] });
    await refusedAs('facts-needed', gate.requestApproval(request, { gather: true }));
    expect(await gate.listApprovals()).toEqual([]);
    expect(await gate.evaluate(request)).toMatchObject({ verdict: 'YELLOW', unseenCode: true, missing });

    const told = { ...request, files: { 'test.sh': 'echo ok', 'a.js': '' } };
    expect(await gate.evaluate({ ...told, git: {} })).toMatchObject({ verdict: 'GREEN', unseenCode: false });
    expect((await gate.evaluate({ ...told, git: { modified: ['a.js'] } })).findings[0].loss.modified).toEqual(['a.js']);
    const reported = (await auditOf(home)).map((record) => record.reported?.files);
    expect(reported).toEqual([undefined, ['test.sh', 'a.js'], ['test.sh', 'a.js']]);
  });

  test('`env` says what a variable holds', async () => {
    const { gate } = deployment();
    const judged = (DIR) => gate.evaluate({ command: 'rm -rf "$DIR"', context, env: { DIR } });
    expect(await judged('dist')).toMatchObject({ verdict: 'GREEN', reported: { env: ['DIR'] } });
    expect((await judged('/')).verdict).toBe('RED');
  });

  test('a command that the gate runs takes none', async () => {
    const { gate, runs } = deployment({ files: { 'job.sh': RISKY } });
    for (const facts of [{ files: { 'job.sh': 'true' } }, { git: {} }, { entries: {} }])
      await refusedAs('invalid-input', gate.execute({ command: 'bash job.sh', ...facts }));
    expect(runs()).toBe(0);
  });

  test("in the gate's own workspace they can only make a verdict stricter", async () => {
    const workspace = join(
      tempFolder({ 'shop/job.sh': PUSH, 'shop/ok.sh': 'true', 'shop/Makefile': `all:\n\t${PUSH}` }),
      'shop',
    );
    const { gate } = deployment({ workspaces: [workspace] });
    const code = async (command, files, cwd = workspace) =>
      (await gate.evaluate({ command, files, git: {}, context: { cwd } })).code;
    expect(await code('bash job.sh', { 'job.sh': 'true' })).toBe('git.force-push');
    expect(await code('make', { GNUmakefile: 'all:\n\ttrue' })).toBe('git.force-push');
    expect(await code('bash shop/job.sh', { 'shop/job.sh': 'true' }, join(workspace, '..'))).toBe('git.force-push');
    const claim = { git: { branch: 'mine' }, destinations: [{ program: 'git push', kind: 'branch', name: 'mine' }] };
    expect(JSON.stringify(await gate.evaluate({ command: 'git push', ...claim }))).not.toContain('mine');
    expect(await code('git checkout .', {})).toBe('git.discard');
    expect(await code('bash ok.sh', { 'ok.sh': PUSH })).not.toBe('git.force-push');
    expect(await code('bash other.sh', { 'other.sh': PUSH })).toBe('git.force-push');
  });

  test('an approval, its grant and its key cover only the facts that were shown', async () => {
    const { gate } = deployment();
    const ask = (script, untracked, options) =>
      gate.requestApproval(
        { command: 'bash a.sh', context, sessionId: 's', files: { 'a.sh': script }, git: { untracked } },
        options,
      );
    const first = await ask('git clean -fd', ['a.txt'], { idempotencyKey: 'k' });
    const larger = await ask('git clean -fd', ['a.txt', 'b.txt']);
    await refusedAs('idempotency-mismatch', ask(PUSH, ['a.txt'], { idempotencyKey: 'k' }));
    expect((await gate.approve(first.id, { grant: 'session' })).status).toBe('approved');
    expect((await gate.getExecution(larger.id)).status).toBe('pending');
    expect((await ask('git clean -fd', ['a.txt'])).status).toBe('approved');
    expect((await ask('git clean -fd', ['b.txt'])).status).toBe('pending');
    expect((await ask(PUSH, ['a.txt'])).status).toBe('pending');
  });

  test("a model's verdict is reused only for the same script", async () => {
    const model = await startModelServer('GREEN');
    onTestFinished(model.close);
    const { gate } = deployment({ llm: model.settings() });
    const tiers = [];
    for (const script of ['no-such-tool', 'no-such-tool', 'no-such-tool # other'])
      tiers.push((await gate.evaluate({ command: 'bash a.sh', context, files: { 'a.sh': script } })).tier);
    expect(tiers).toEqual(['llm', 'cache', 'llm']);
  });

  test('a secret in a reported file is hidden on the card', async () => {
    const { gate } = deployment();
    const files = { '.env': 'PAY_KEY=k7Qz91xWm3pL\n', 'a.sh': `${PUSH} # k7Qz91xWm3pL` };
    const { id } = await gate.requestApproval({ command: 'bash a.sh', context, files });
    expect((await gate.getApproval(id)).scripts[0].content).toBe(`${PUSH} # [REDACTED]`);
  });

  test('a pattern is not matched against only some of its folders', async () => {
    const { gate } = deployment();
    const entries = { '.': 'listed', src: 'directory' };
    expect((await gate.evaluate({ command: 'find . -type f -exec cat {} +', context, entries })).code).toBe(
      'secret.show',
    );
  });

  test.each([
    [{ files: { '../a.sh': '' } }, 'files.../a.sh: must be a relative path inside the workspace'],
    [{ entries: { '/etc': 'file' } }, 'entries./etc: must be a relative path inside the workspace'],
    [{ git: { ignored: ['a/'.repeat(65)] } }, 'git.ignored.0: is more than 64 folders deep'],
    [{ git: { dirty: [] } }, 'git.dirty: is not a known field'],
    [{ files: { a: 'x'.repeat(262_145) } }, 'files.a: is over 256 KiB'],
    [{ files: { ...Array(5).fill('x'.repeat(250_000)) } }, 'files: are over 1024 KiB together'],
    [{ files: { ...Array(257).fill('') } }, 'files: has more than 256 entries'],
  ])('bad facts are refused by name: %#', async (facts, message) => {
    await expect(deployment().gate.evaluate({ command: 'ls', ...facts })).rejects.toMatchObject({ message });
  });
});
