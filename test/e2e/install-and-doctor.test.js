import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 90_000 });

const FILES = {
  claude: ['.claude/settings.json', '.claude/settings.json'],
  codex: ['.codex/hooks.json', '.codex/hooks.json'],
  gemini: ['.gemini/settings.json', '.gemini/settings.json'],
  cursor: ['.cursor/hooks.json', '.cursor/hooks.json'],
  copilot: ['.copilot/hooks/shellgate.json', '.github/hooks/shellgate.json'],
  vscode: ['.copilot/hooks/shellgate-vscode.json', '.github/hooks/shellgate-vscode.json'],
};
const CLAUDE = FILES.claude[0];

function setUp(files) {
  const [HOME, cwd] = [tempFolder(files), tempFolder()];
  const cli = (line, env) => runCli(line.split(' '), { cwd, env: { HOME, ...env } });
  return { HOME, cwd, cli, read: (file, folder = HOME) => readFileSync(join(folder, file), 'utf8') };
}

test.each(Object.entries(FILES))(
  '%s: installs a command that works, once, and removes it',
  async (host, [user, own]) => {
    const { HOME, cwd, cli, read } = setUp();
    expect((await cli(`install ${host}`)).stdout).toMatch(new RegExp(`^\\+.* hook ${host}`, 'm'));
    const installed = read(user);
    expect((await cli(`install ${host}`)).stdout).toContain('already');
    await cli(`install ${host} --project`);
    expect([read(user), read(own, cwd)]).toEqual([installed, installed]);

    const [[entry]] = Object.values(JSON.parse(installed).hooks);
    const command = entry.hooks?.[0].command ?? entry.bash ?? entry.command;
    const start = (line) =>
      execa('/bin/sh', ['-c', line], { input: '{}', env: { HOME }, extendEnv: false, reject: false });
    expect((await start(command)).stdout).toContain('"deny"');
    // Codex and Gemini go on after an exit code of 2 that comes without a reason.
    for (const broken of [command.replace('shellgate.cjs', 'gone.cjs'), command.replace(process.execPath, 'false')]) {
      await cli('stop');
      expect(await start(broken)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('refused') });
    }

    await cli(`install ${host} --remove`);
    expect(read(user)).not.toContain('shellgate');
  },
);

test('keeps comments, line ends, indentation, mode and links', async () => {
  const before = '\uFEFF{\r\n\t// mine\r\n\t"model": "é",\r\n\t"env": {\r\n\t\t"A": "1"\r\n\t}\r\n}\r\n';
  const { HOME, cli, read } = setUp({ 'real.json': before, '.claude/other': '' });
  chmodSync(join(HOME, 'real.json'), 0o600);
  symlinkSync('../real.json', join(HOME, CLAUDE));
  await cli('install claude');
  expect(read('real.json')).toContain('\r\n\t"hooks": {\r\n\t\t"PreToolUse"');
  await cli('install claude --remove');
  expect(read('real.json')).toBe(before);
  expect([lstatSync(join(HOME, CLAUDE)).isSymbolicLink(), statSync(join(HOME, CLAUDE)).mode & 0o777]).toEqual([
    true,
    0o600,
  ]);
});

test("replaces an older entry, and leaves others' hooks alone", async () => {
  const theirs = { type: 'command', command: 'lint' };
  const hooks = { Stop: [], PreToolUse: [{ matcher: 'Bash', hooks: [theirs, { command: 'shellgate hook claude' }] }] };
  const { cli, read } = setUp({ [CLAUDE]: JSON.stringify({ hooks }) });
  await cli('install claude');
  expect(JSON.stringify(JSON.parse(read(CLAUDE)).hooks.PreToolUse).match(/hook claude/g)).toHaveLength(1);
  await cli('install claude --remove');
  expect(JSON.parse(read(CLAUDE))).toEqual({ hooks: { Stop: [], PreToolUse: [{ matcher: 'Bash', hooks: [theirs] }] } });
});

test.each(['{"a": ', '[]', '"{}"', '{"hooks": 1}', '{"hooks": {"PreToolUse": {}}}'])(
  'leaves %s as it is',
  async (text) => {
    const { cli, read } = setUp({ [CLAUDE]: text });
    expect(await cli('install claude')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(CLAUDE) });
    expect(read(CLAUDE)).toBe(text);
  },
);

test('a dry run, or removing nothing, writes nothing', async () => {
  const { HOME, cli } = setUp();
  expect((await cli('install claude --dry-run')).stdout).toContain('PreToolUse');
  expect((await cli('install claude --remove')).exitCode).toBe(0);
  expect(existsSync(join(HOME, '.claude'))).toBe(false);
});

test('doctor passes a sound set-up, and says how to mend each fault', async () => {
  const { HOME, cli, read } = setUp();
  async function doctor(env) {
    const { stdout, exitCode } = await cli('doctor --json', env);
    const checks = JSON.parse(stdout);
    for (const { state, mend } of checks) if (state !== 'ok') expect(state === 'off' || mend).toBeTruthy();
    return { exitCode, ...Object.fromEntries(checks.map(({ subject, state }) => [subject, state])) };
  }
  const model = await startModelServer('GREEN');
  await cli('install claude');
  expect(await doctor()).toMatchObject({ exitCode: 0, Policy: 'ok', Store: 'ok', Model: 'off', Hooks: 'ok' });
  const withWebhook = { SHELLGATE_WEBHOOK_URL: model.url };
  expect(await doctor({ ...model.variables(), ...withWebhook })).toMatchObject({ Model: 'fail', Webhook: 'ok' });
  await model.close();

  writeFiles(HOME, { [CLAUDE]: read(CLAUDE).replace('{', '{"disableAllHooks": true,') });
  const broken = { ...withWebhook, SHELLGATE_HOME: tempFolder({ audit: '' }) };
  expect(await doctor(broken)).toMatchObject({ exitCode: 1, Store: 'fail', Webhook: 'fail', Hooks: 'fail' });
  writeFiles(HOME, { '.shellgate/policy.yaml': 'profile: nope' });
  expect(await doctor()).toMatchObject({ exitCode: 1, Policy: 'fail' });
});
