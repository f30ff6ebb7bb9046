import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { runCli } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { tempRepository } from '@shellgate/test-support/hooks';
import { missing } from '@shellgate/test-support/needs';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 90_000 });

const FILLER = 'an ordinary line of output, é\n'.repeat(300_000);

/** Starts the hook and the command as Claude Code does. The commands only ever touch a canary in a temp home. */
async function setUp() {
  const HOME = tempFolder({ canary: 'intact' });
  const cwd = tempRepository({
    'a.test.js': "require('node:fs').appendFileSync(process.env.CANARY, '!');",
    'check.sh': 'node --test',
    'wait.js':
      "process.on('SIGTERM', () => process.exit(require('node:fs').writeFileSync('stopped', ''))); console.log('up'); setTimeout(() => {}, 60000);",
  });
  const env = { PATH: process.env.PATH, HOME, SHELL: '/bin/bash', CANARY: join(HOME, 'canary') };
  await runCli(['install', 'claude'], { cwd, env });
  onTestFinished(() => runCli(['stop'], { env }));
  const settings = JSON.parse(readFileSync(join(HOME, '.claude/settings.json'), 'utf8'));
  const start = (line, { input, stdout, ...more }) =>
    execa(settings.env.CLAUDE_CODE_SHELL_PREFIX, [line], {
      cwd,
      input,
      stdout,
      env: { ...env, ...settings.env, CLAUDE_PID: '1', CLAUDE_CODE_SESSION_ID: 's', ...more },
      extendEnv: false,
      reject: false,
    });
  async function hook(tool_name, tool_input, fields) {
    const call = { session_id: 's', tool_use_id: JSON.stringify(tool_input), cwd, tool_name, tool_input, ...fields };
    return (await start(settings.hooks.PreToolUse[0].hooks[0].command, { input: JSON.stringify(call) })).stdout;
  }
  const allow = async (command) => expect(await hook('Bash', { command })).toContain('"allow"');
  const cli = (words) => runCli(words, { cwd, env });
  const run = (command, { preamble = 'true', ...more } = {}) =>
    start(`${preamble} && eval '${command}' < /dev/null && pwd -P >| ${HOME}/folder`, more);
  const tickets = () => readdirSync(join(HOME, '.shellgate/resident/tickets'));
  return { cwd, cli, start, hook, allow, run, tickets, canary: () => readFileSync(env.CANARY, 'utf8') };
}

describe.skipIf(missing('bwrap', 'git'))('a ticket (needs bwrap and git)', () => {
  test("is used once, only in its own session, and with the variables of the user's set-up", async () => {
    const { allow, run, tickets, canary } = await setUp();
    const command = 'node --test >/dev/null; echo $COLOUR';
    await allow(command);
    expect((await run('echo other', { CLAUDE_PID: '2', CLAUDE_CODE_SESSION_ID: 't' })).stdout).toBe('other');
    expect(tickets()).toHaveLength(1);
    const { stdout } = await run(command, { preamble: 'export COLOUR=blue', SHELLGATE_HOME: tempFolder() });
    expect([stdout.split('\n')[0], canary(), tickets()]).toEqual(['blue', 'intact', []]);
  });

  test("leaves the user's variables as they are, whatever their names", async () => {
    const { allow, run } = await setUp();
    await allow('printenv host port line');
    expect((await run('printenv host port line', { host: 'a', port: 'b', line: 'c' })).stdout).toBe('a\nb\nc');
  });

  test('holds only for what was judged', async () => {
    const { cwd, start, allow, run, canary } = await setUp();
    await allow('sh check.sh');
    expect(await start('source shell-snapshots/snapshot-a.sh; sh check.sh', {})).toMatchObject({
      exitCode: 126,
      stdout: expect.stringContaining('unknown way'),
    });
    writeFiles(cwd, { 'check.sh': 'node --test; touch changed' });
    expect(await run('sh check.sh')).toMatchObject({ exitCode: 126, stdout: expect.stringContaining('has changed') });
    expect([canary(), existsSync(join(cwd, 'changed'))]).toEqual(['intact', false]);
  });

  test('its command streams, and is asked to stop when the host signals', async () => {
    const { cwd, allow, run } = await setUp();
    await allow('node --test a.test.js >/dev/null; node wait.js');
    const running = run('node --test a.test.js >/dev/null; node wait.js');
    await once(running.stdout, 'data');
    running.kill('SIGTERM');
    expect((await running).exitCode).toBe(143);
    await vi.waitUntil(() => existsSync(join(cwd, 'stopped')), 30_000);
  });
});

describe.skipIf(missing('bwrap', 'git'))('beside routed commands (needs bwrap and git)', () => {
  const ENDED = { hook_event_name: 'PostToolUse' };

  test('an edit that the host refused is not blamed for what comes later', async () => {
    const { cwd, cli, hook, allow, run } = await setUp();
    await hook('Read', { file_path: 'check.sh' }, ENDED);
    await hook('Write', { file_path: 'check.sh', content: 'refused' });
    const command = 'node --test a.test.js >/dev/null; echo new > check.sh';
    await allow(command);
    await run(command);
    expect((await cli(['undo', '--list'])).stdout).not.toContain('file:write');
    expect((await cli(['undo'])).exitCode).toBe(0);
    expect(readFileSync(join(cwd, 'check.sh'), 'utf8')).toBe('node --test');

    await hook('Write', { file_path: 'check.sh', content: 'refused again' });
    await sleep(2000);
    writeFiles(cwd, { 'check.sh': 'written by the user instead' });
    await allow('ls');
    expect((await cli(['undo'])).stderr).toContain('--yes');
    expect(readFileSync(join(cwd, 'check.sh'), 'utf8')).toBe('written by the user instead');
  });

  test('a command that leaves the workspace is told where the next one starts', async () => {
    const { cwd, allow, run } = await setUp();
    writeFiles(cwd, { 'src/a.txt': '', 'quiet.js': '' });
    await allow('node quiet.js; cd src');
    await run('node quiet.js; cd src');
    await allow('node quiet.js; cd /usr');
    expect((await run('node quiet.js; cd /usr')).stdout).toContain(`stays in ${cwd}.`);
  });

  test.runIf(process.platform === 'linux')("a failed command's output of any size loses only its secrets", async () => {
    const { cwd, allow, run } = await setUp();
    const secret = 'zq81Kfm2Lp09xWv7Tt';
    const textWith = (value) => ['first', 'middle', 'last'].map((word) => `${word} ${value}\n`).join(FILLER);
    writeFiles(cwd, { '.env': `API_TOKEN=${secret}\n`, 'large.txt': textWith(secret) });
    const file = join(tempFolder(), 'output');
    await allow('cat large.txt; false');
    const stdout = openSync(file, 'a');
    expect((await run('cat large.txt; false', { stdout })).exitCode).toBe(1);
    closeSync(stdout);
    expect(readFileSync(file).equals(Buffer.from(textWith('[REDACTED]')))).toBe(true);
  });
});

test.skipIf(missing('bwrap'))(
  "OpenCode's plugin passes the user's own commands to their shell (needs bwrap)",
  async () => {
    const env = { HOME: tempFolder() };
    const cli = (line) => runCli(line.split(' '), { cwd: tempFolder(), env });
    await cli('install opencode');
    const file = join(env.HOME, '.config/opencode/plugins/shellgate.js');
    const { Shellgate } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(file, 'utf8'))}`);
    const plugin = await Shellgate({ directory: env.HOME });
    const config = { shell: '/bin/echo' };
    await plugin.config(config);
    expect(config.shell).toMatch(/opencode\/sh$/);
    await plugin['shell.env']({}, { env });
    expect((await execa(config.shell, ['-l', '-c', 'typed'], { env })).stdout).toBe('-l -c typed');
    await cli('install opencode --remove');
    expect(existsSync(file)).toBe(false);
  },
);
