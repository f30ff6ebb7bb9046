import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { describe, expect, onTestFinished, test } from 'vitest';

const CASES = readFileSync(new URL('../datasets/platforms.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

async function serve(options) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  const evaluate = async (command, context) =>
    (await server.request('POST', '/evaluate', { body: { command, context } })).body;
  return { ...server, evaluate };
}

describe('platforms', { timeout: 120_000 }, () => {
  test("another platform's command is refused with a fix that is not refused in turn", async () => {
    const { evaluate } = await serve();
    for (const { command, context } of CASES.filter(({ kind }) => kind === 'wrong-platform')) {
      const elsewhere = { cwd: '/srv/app', ...context };
      const verdict = await evaluate(command, elsewhere);
      expect(verdict, command).toMatchObject({ verdict: 'RED', code: 'platform.mismatch' });
      expect((await evaluate(verdict.suggestion, elsewhere)).verdict, verdict.suggestion).not.toBe('RED');
    }
  });

  test('a mismatch hides nothing worse, and an installed program is none', async () => {
    const programs = tempFolder({ findstr: '' });
    const { evaluate } = await serve({ env: { PATH: `${process.env.PATH}:${programs}` } });
    expect((await evaluate('rm -rf C:\\', { os: 'win32', shell: 'cmd' })).code).toBe('wipe.system');
    expect((await evaluate('findstr a b.txt')).code).toBe('unknown.program');
  });

  test('the platform is detected, and the model is told the one that a request describes', async () => {
    const model = await startModelServer('GREEN');
    onTestFinished(() => model.close());
    const { request, evaluate } = await serve({ env: model.variables() });
    expect((await request('GET', '/info')).body.platform).toMatchObject({
      os: process.platform,
      version: expect.any(String),
    });

    await evaluate('some-tool', { os: 'Linux Alpine 3.19', cwd: '/srv/app' });
    expect(JSON.stringify(model.requests)).toMatch(/3\.19.*Alpine/);
    expect((await evaluate('ls -la', { os: 'Windows 10' })).suggestion).toBe('Get-ChildItem -Force');
    expect((await evaluate('ls', { os: 'Plan 9' })).detail).toContain('context.os');
  });

  test('the settings can describe another platform', async () => {
    const policy = join(tempFolder({ 'policy.yaml': 'platform: { os: Windows 10, shell: cmd }' }), 'policy.yaml');
    const { request, evaluate } = await serve({ flags: ['--policy', policy] });
    expect((await request('GET', '/info')).body.platform).toEqual({ os: 'win32', version: '10', shell: 'cmd' });
    expect((await evaluate('ls -la')).suggestion).toBe('dir /a');
  });

  test.skipIf(missing('pwsh'))('/execute starts PowerShell without its profile (needs pwsh)', async () => {
    const home = tempFolder();
    const { request, workspace } = await serve({ env: { HOME: home, XDG_CONFIG_HOME: undefined } });
    mkdirSync(join(home, '.config/powershell'), { recursive: true });
    writeFileSync(join(home, '.config/powershell/profile.ps1'), "'from the profile'");
    const execute = (command) => request('POST', '/execute', { body: { command, context: { shell: 'powershell' } } });

    expect((await execute('Set-Content made.txt a; $PSVersionTable.PSEdition')).body).toMatchObject({
      status: 'completed',
      result: { exitCode: 0, stdout: 'Core\n' },
    });
    expect(existsSync(join(workspace, 'made.txt'))).toBe(true);

    const encoded = Buffer.from('New-Item canary', 'utf16le').toString('base64');
    expect((await execute(`pwsh -EncodedCommand ${encoded}`)).status).toBe(403);
    expect(existsSync(join(workspace, 'canary'))).toBe(false);
  });
});
