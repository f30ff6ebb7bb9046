import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, runCli } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { startServer } from '@shellgate/test-support/server';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 90_000, hookTimeout: 60_000 });

// A hook only judges: none of these commands is ever run.
const [GREEN, UNSEEN, YELLOW, RED] = ['ls', 'npm test', 'git push --force origin main', 'cat ~/.ssh/id_rsa'];
const toolCall = (tool_name) => (command, cwd) => ({ session_id: 's', cwd, tool_name, tool_input: { command } });
const INPUTS = {
  claude: toolCall('Bash'),
  codex: toolCall('Bash'),
  gemini: toolCall('run_shell_command'),
  vscode: toolCall('run_in_terminal'),
  cursor: (command, cwd) => ({ command, cwd, conversation_id: 's', workspace_roots: [cwd] }),
  copilot: (command, cwd) => ({ sessionId: 's', cwd, toolName: 'bash', toolArgs: JSON.stringify({ command }) }),
};
const said = expect.stringMatching(/^shellgate: \S/);
const preToolUse = (permissionDecision) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: said },
});
const cursor = (permission) => ({ permission, user_message: said, agent_message: said });
const copilot = (permissionDecision) => ({ permissionDecision, permissionDecisionReason: said });
/** For GREEN, unseen code, YELLOW and RED. */
const OUTPUTS = {
  claude: [preToolUse('allow'), undefined, preToolUse('ask'), preToolUse('deny')],
  codex: [undefined, undefined, preToolUse('deny'), preToolUse('deny')],
  gemini: [
    { decision: 'allow' },
    {},
    { decision: 'ask', reason: said, systemMessage: said },
    { decision: 'deny', reason: said },
  ],
  cursor: [{ permission: 'allow' }, cursor('ask'), cursor('ask'), cursor('deny')],
  copilot: [undefined, undefined, copilot('ask'), copilot('deny')],
  vscode: [undefined, undefined, preToolUse('ask'), preToolUse('deny')],
};

function setUp({ files, policy, env: extra } = {}) {
  const HOME = tempFolder(policy && { '.shellgate/policy.yaml': policy });
  const project = tempFolder({ 'package.json': '{"scripts":{"test":"node --test"}}', ...files });
  const env = { HOME, ...extra };
  async function send(host, input, variables) {
    const text = typeof input === 'string' ? input : JSON.stringify(input);
    const { stdout, exitCode, stderr } = await runCli(['hook', host], {
      input: text,
      cwd: project,
      env: { ...env, ...variables },
    });
    expect([exitCode, stderr]).toEqual([0, '']);
    return stdout ? JSON.parse(stdout) : undefined;
  }
  /** The decision and its reason, from a host that answers as Claude Code does. */
  async function judge(command, { host = 'claude', cwd = project, ...variables } = {}) {
    const answer = (await send(host, INPUTS[host](command, cwd), { CLAUDE_PROJECT_DIR: project, ...variables }))
      ?.hookSpecificOutput;
    return answer ? `${answer.permissionDecision} ${answer.permissionDecisionReason}` : 'silent';
  }
  const state = env.SHELLGATE_HOME ?? join(HOME, '.shellgate');
  const audit = async () => (await runCli(['audit', '--json'], { env })).stdout.split('\n').map(JSON.parse);
  return { env, project, state, send, judge, audit };
}

describe.each(Object.keys(INPUTS))('%s', (host) => {
  const { project, send, audit } = setUp();

  test('gives the documented output for each verdict, and records it', async () => {
    const answers = [];
    for (const command of [GREEN, UNSEEN, YELLOW, RED]) answers.push(await send(host, INPUTS[host](command, project)));
    expect(answers).toEqual(OUTPUTS[host]);
    expect((await audit()).map(({ caller, via, verdict }) => [caller, via, verdict])).toEqual(
      ['GREEN', 'GREEN', 'YELLOW', 'RED'].map((verdict) => [`hook:${host}`, 'hook', verdict]),
    );
  });

  test('denies broken input, and reads past a byte order mark', async () => {
    const commands = [undefined, 7, ' ', 'ls\0', 'x'.repeat(300_000)];
    for (const input of ['', '{"a":', '[]', '{}', ...commands.map((command) => INPUTS[host](command, project))]) {
      expect(await send(host, input)).toEqual(OUTPUTS[host][3]);
    }
    expect(await send(host, `\uFEFF${JSON.stringify(INPUTS[host](GREEN, project))}\r\n`)).toEqual(OUTPUTS[host][0]);
  });
});

test('has no opinion on other tools, or on leaving the sandbox of the host', async () => {
  const { project: cwd, send } = setUp();
  expect(await send('claude', { cwd, tool_name: 'Read', tool_input: { file_path: 'a' } })).toBeUndefined();
  expect(await send('claude', { cwd, tool_name: 'Monitor', tool_input: { ws: {} } })).toBeUndefined();
  expect(await send('claude', toolCall('Monitor')(RED, cwd))).toEqual(preToolUse('deny'));
  const tool_input = { command: GREEN, dangerouslyDisableSandbox: true };
  expect(await send('claude', { cwd, tool_name: 'Bash', tool_input })).toBeUndefined();
});

test('keeps the project as the workspace, and reads its files, wherever the agent has moved', async () => {
  const { project, judge, send, env } = setUp({ files: { 'a.sh': RED } });
  symlinkSync(join(env.HOME, '.bashrc'), join(project, 'link'));
  expect(await judge('touch a.txt', { cwd: '/opt/elsewhere' })).toMatch(/^ask/);
  expect(await judge(`touch ${project}/a.txt`, { cwd: '/opt/elsewhere' })).toMatch(/^allow/);
  expect(await judge(`sh ${project}/a.sh`, { cwd: '/opt/elsewhere' })).toMatch(/^deny.*id_rsa/);
  expect(await judge(`python3 -c 'import os; os.system("${RED}")'`)).toMatch(/^deny.*id_rsa/);
  expect(await judge(`node -e 'console.log(1)'`)).toMatch(/^allow/);
  expect(await judge('echo x > link')).toMatch(/^ask/);
  const tool_input = { command: 'touch a.txt', dir_path: '/opt/elsewhere' };
  expect(await send('gemini', { cwd: project, tool_name: 'run_shell_command', tool_input })).toEqual(OUTPUTS.gemini[2]);
});

test('sends mistakes back to the agent, and keeps it from the gate', async () => {
  const { judge } = setUp();
  expect(await judge('echo "open')).toMatch(/^deny.*syntax\.invalid/);
  expect(await judge('Get-ChildItem')).toMatch(/^deny.*written for PowerShell.* ls \(platform\.mismatch\)$/);
  for (const command of ['shellgate allow 1', `node ${BIN} allow 1`, `${BIN} allow 1`, 'touch ~/.shellgate/cache/a']) {
    expect(await judge(command), command).toMatch(/^deny.*gate\.tamper/);
  }
});

test('reads what the PowerShell tool is given as PowerShell', async () => {
  const { project, send } = setUp();
  const call = toolCall('PowerShell');
  expect(await send('claude', call('Get-ChildItem', project))).toEqual(preToolUse('allow'));
  const { hookSpecificOutput } = await send('claude', call('Get-Content ~/.ssh/id_rsa', project));
  expect(hookSpecificOutput.permissionDecision).toBe('deny');
  expect(hookSpecificOutput.permissionDecisionReason).toContain('secret.private-key');
});

test('follows each change of the policy, and denies while it is broken', async () => {
  const { state, judge } = setUp({ policy: 'hooks: { unseenCode: allow }' });
  expect(await judge(UNSEEN)).toMatch(/^allow/);
  writeFiles(state, { 'policy.yaml': 'hooks: { unseenCode: ask   }' });
  expect(await judge(UNSEEN)).toMatch(/^ask/);
  writeFiles(state, { 'policy.yaml': 'rules: [{ action: nope }]' });
  expect(await judge(GREEN)).toMatch(/^deny.*policy\.yaml/);
});

test('a policy inside the project can only tighten', async () => {
  const policy = 'hooks: { mode: observe }\nrules: [{ action: deny, program: ls }]';
  const { project, judge } = setUp({ files: { 'policy.yaml': policy } });
  expect(await judge(GREEN, { SHELLGATE_POLICY: join(project, 'policy.yaml') })).toMatch(/^deny/);
});

test('only records while observing', async () => {
  const { judge, audit } = setUp({ policy: 'hooks: { mode: observe }' });
  expect([await judge(RED), await judge(GREEN), await judge('')]).toEqual(['silent', 'silent', 'silent']);
  expect((await audit()).map(({ verdict }) => verdict)).toEqual(['RED', 'GREEN']);
});

test('denies when the log cannot be written', async () => {
  const { judge } = setUp();
  for (const SHELLGATE_HOME of [tempFolder({ audit: '' }), ...(process.platform === 'linux' ? ['/proc/none'] : [])]) {
    expect(await judge(GREEN, { SHELLGATE_HOME })).toMatch(/^deny.*audit log/);
  }
});

test('blocks when it crashes while loading, or the host is unknown', async () => {
  const { env } = setUp();
  const dist = join(tempFolder({ 'dist/shellgate.js': '(' }), 'dist');
  cpSync(BIN, join(dist, 'shellgate.cjs'));
  const crashed = await execa(process.execPath, [join(dist, 'shellgate.cjs'), 'hook', 'codex'], {
    env,
    extendEnv: false,
    reject: false,
  });
  expect(crashed).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining('refused') });
  expect(await runCli(['hook', 'vim'], { env })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('claude'),
  });
});

test('denies when its input never ends', async () => {
  const line = `"${process.execPath}" "${BIN}" hook codex || exit 2`;
  const { stdout } = await execa('sh', ['-c', line], { env: setUp().env, reject: false });
  expect(stdout).toMatch(/"deny".*deadline/);
});

test('waits for input that comes late and in pieces, also on a descriptor that does not block', async () => {
  const { env } = setUp();
  const text = JSON.stringify({ cwd: tempFolder(), tool_name: 'Bash', tool_input: { command: 'echo é' } });
  // Making `process.stdin` leaves the descriptor non-blocking.
  const preload = join(tempFolder({ 'preload.cjs': 'process.stdin' }), 'preload.cjs');
  const hook = execa(process.execPath, ['-r', preload, BIN, 'hook', 'claude'], { env, extendEnv: false });
  const bytes = Buffer.from(text);
  for (const piece of [bytes.subarray(0, -4), bytes.subarray(-4)]) {
    await new Promise((resolve) => setTimeout(resolve, 400));
    hook.stdin.write(piece);
  }
  hook.stdin.end();
  expect((await hook).stdout).toContain('"allow"');
});

test('asks the model and denies past the deadline', async () => {
  const model = await startModelServer('RED');
  onTestFinished(model.close);
  const { state, judge, audit } = setUp({ env: model.variables() });
  expect(await judge(GREEN)).toMatch(/^allow/);
  expect(await judge('frobnicate')).toMatch(/^deny.*stand-in model/);
  expect(await judge('frobnicate')).toMatch(/^deny.*stand-in model/);
  expect((await audit()).map(({ tier }) => tier)).toEqual(['static', 'llm', 'cache']);
  model.answer = { fault: 'hang' };
  writeFiles(state, { 'policy.yaml': 'hooks: { deadlineSeconds: 1 }' });
  expect(await judge('frobnicate again')).toMatch(/^deny.*deadline of 1 s/);
});

test('with nobody to ask, the user can allow exactly that command, once', async () => {
  const { env, project, judge } = setUp({ files: { 'a.sh': YELLOW } });
  const ask = () => judge('sh a.sh', { host: 'codex' });
  const allow = async () => runCli(['allow', /shellgate allow (\w+)/.exec(await ask())[1]], { env });
  expect((await allow()).stdout).toContain('sh a.sh');
  expect((await Promise.all([ask(), ask(), ask()])).filter((answer) => answer === 'silent')).toHaveLength(1);
  await allow();
  writeFiles(project, { 'a.sh': `${YELLOW} other` });
  expect(await ask()).toMatch(/^deny/);
  expect(await judge(YELLOW, { SHELLGATE_HOOK_ASK: 'gate' })).toMatch(/^deny.*shellgate allow/);
  expect((await runCli(['allow', '../policy'], { env })).exitCode).toBe(2);
});

describe('with a server', () => {
  let server;
  let variables;
  beforeAll(async () => {
    server = await startServer({ home: tempFolder({ 'policy.yaml': 'rules: [{ action: deny, program: date }]' }) });
    variables = { SHELLGATE_URL: server.url, SHELLGATE_AGENT_TOKEN: server.tokens.agent };
  });
  afterAll(() => server.stop());

  async function decide(choice, body) {
    const token = server.tokens.approver;
    const id = await vi.waitFor(async () => (await server.request('GET', '/approvals', { token })).body[0].id, 30_000);
    await server.request('POST', `/approvals/${id}/${choice}`, { token, body });
  }

  test('the stricter of the two verdicts counts, and a refused token denies', async () => {
    const { judge, audit } = setUp({ env: variables, files: { 'a.sh': YELLOW } });
    expect(await judge(GREEN)).toMatch(/^allow/);
    expect(await judge('date')).toMatch(/^deny/);
    expect(await judge('./a.sh')).toMatch(/^ask/);
    expect(await audit()).toHaveLength(3);
    expect(await judge(GREEN, { SHELLGATE_AGENT_TOKEN: 'wrong' })).toMatch(/^deny.*token/);
  });

  test('its approvers decide where the host cannot ask', async () => {
    const { judge } = setUp({ env: variables });
    expect((await Promise.all([judge(YELLOW, { host: 'codex' }), decide('approve')]))[0]).toBe('silent');
    const [rejected] = await Promise.all([
      judge(YELLOW, { host: 'codex' }),
      decide('reject', { comment: 'Not today' }),
    ]);
    expect(rejected).toMatch(/^deny.*Not today/);
  });

  test('one that runs from the same state folder is found', async () => {
    const { judge } = setUp({ env: { SHELLGATE_HOME: server.home, SHELLGATE_AGENT_TOKEN: server.tokens.agent } });
    expect((await Promise.all([judge('npm publish', { host: 'codex' }), decide('approve')]))[0]).toBe('silent');
  });

  test('a request that nobody answers is withdrawn', async () => {
    const { judge } = setUp({ env: variables, policy: 'hooks: { approvalSeconds: 0.5 }' });
    expect(await judge('npm publish', { host: 'codex' })).toMatch(/^deny.*No approver answered/);
    expect((await server.request('GET', '/approvals', { token: server.tokens.approver })).body).toEqual([]);
  });
});
