import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { BIN } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { installedHook, residentOf } from '@shellgate/test-support/hooks';
import { startWebhookReceiver } from '@shellgate/test-support/webhook-receiver';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 120_000 });

// A hook only judges: none of these commands is ever run.
const [GREEN, YELLOW, RED] = ['ls', 'git push --force origin main', 'cat ~/.ssh/id_rsa'];
const WAIT = { timeout: 30_000, interval: 100 };

async function setUp(options) {
  const project = tempFolder();
  const hook = await installedHook({ project, ...options });
  onTestFinished(() => hook.cli(['stop']));
  return { ...hook, project, gate: () => residentOf(hook.home) };
}

function isAlive(pid) {
  try {
    // A container may have no process that collects the dead. Their sockets stay open until the last thread has ended.
    const status = process.platform === 'linux' ? readFileSync(`/proc/${pid}/status`, 'utf8') : '';
    return process.kill(pid, 0) && !/^State:\s+Z.*^Threads:\s+1$/ms.test(status);
  } catch {
    return false;
  }
}
const hasGone = (pid) => vi.waitFor(() => expect(isAlive(pid)).toBe(false), WAIT);

test('hooks that race start one gate, and later ones need no Node', async () => {
  const { home, entry, judge, gate, project, cli } = await setUp();
  const answers = await Promise.all([GREEN, RED, YELLOW, GREEN].map((command) => judge(command)));
  expect(answers.map((answer) => answer.split(' ')[0])).toEqual(['allow', 'deny', 'ask', 'allow']);
  const { pid } = gate();
  const input = JSON.stringify({ cwd: project, tool_name: 'Bash', tool_input: { command: RED } });
  const withoutNode = entry.replace(process.execPath, '/bin/false');
  expect(
    (await execa('/bin/sh', ['-c', withoutNode], { input, env: { HOME: home }, extendEnv: false })).stdout,
  ).toContain('"deny"');
  expect(gate().pid).toBe(pid);
  expect(statSync(join(home, '.shellgate/resident/address')).mode & 0o077).toBe(0);
  expect((await cli(['stop'])).stdout).toContain('has stopped');
  await hasGone(pid);
  expect((await cli(['stop'])).stdout).toContain('No resident gate');
  expect((await cli(['audit', 'verify'])).exitCode).toBe(0);
});

test('it leaves when it is idle', async () => {
  const { home, judge, gate } = await setUp();
  // Once the file `later` exists, its timers of five minutes or more have run out.
  const clock = tempFolder({
    'clock.cjs': `const { setInterval } = globalThis;
      for (const name of ['setTimeout', 'setInterval']) {
        const real = globalThis[name];
        globalThis[name] = Object.defineProperties((action, ms, ...rest) => ms >= 300_000
          ? setInterval(() => require('node:fs').existsSync(__dirname + '/later') && action(...rest), 50)
          : real(action, ms, ...rest), Object.getOwnPropertyDescriptors(real));
      }`,
  });
  const resident = execa(process.execPath, ['--require', join(clock, 'clock.cjs'), BIN, 'resident'], {
    env: { HOME: home, PATH: process.env.PATH },
    extendEnv: false,
  });
  await vi.waitFor(() => expect(gate().pid).toBe(resident.pid), WAIT);
  expect([await judge(RED), gate().pid]).toEqual([expect.stringMatching(/^deny/), resident.pid]);
  writeFiles(clock, { later: '' });
  expect((await resident).exitCode).toBe(0);
});

test('a gate that is killed or frozen is replaced, and the frozen one leaves when it wakes', async () => {
  const { judge, gate } = await setUp();
  await judge(GREEN);
  process.kill(gate().pid, 'SIGKILL');
  expect(await judge(RED)).toMatch(/^deny.*private-key/);
  const frozen = gate().pid;
  process.kill(frozen, 'SIGSTOP');
  try {
    expect(await judge(RED)).toMatch(/^deny.*private-key/);
    expect(gate().pid).not.toBe(frozen);
  } finally {
    process.kill(frozen, 'SIGCONT');
  }
  await hasGone(frozen);
});

test('an upgrade replaces it, an older copy does not, and it leaves with its state folder', async () => {
  const copy = tempFolder({ 'package.json': '{"type":"module"}' });
  cpSync(dirname(BIN), join(copy, 'dist'), { recursive: true });
  symlinkSync(join(BIN, '../../node_modules'), join(copy, 'node_modules'));
  const bin = join(copy, 'dist/shellgate.cjs');
  const install = (words, options) => execa(process.execPath, [bin, ...words], { ...options, extendEnv: false });
  const { judge, gate, home, cli, project } = await setUp({ install });
  await judge(GREEN);
  const old = gate().pid;
  utimesSync(bin, new Date(), new Date());
  expect(await judge(GREEN)).toMatch(/^allow/);
  await hasGone(old);

  const { pid } = gate();
  const input = JSON.stringify({ cwd: project, tool_name: 'Bash', tool_input: { command: RED } });
  expect((await cli(['hook', 'claude'], { input })).stdout).toContain('"deny"');
  expect(gate().pid).toBe(pid);
  rmSync(join(home, '.shellgate/resident'), { recursive: true });
  await hasGone(pid);
});

test('another process on its port is told nothing and believed in nothing', async () => {
  const { judge, gate } = await setUp();
  await judge(GREEN);
  const { pid, port } = gate();
  process.kill(pid, 'SIGKILL');
  await hasGone(pid);
  let heard = '';
  const other = createServer((socket) => {
    socket.on('error', () => {}).on('data', (piece) => (heard += piece));
    socket.write(`${'0'.repeat(44)}A{}\n.`);
  });
  await once(other.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => other.close());
  expect(await judge(RED, { MY_VARIABLE: 'x' })).toMatch(/^deny/);
  expect(heard).toMatch(/^([\da-f]{32}\n)+$/);
});

test('it hears only a caller that can read the address and write beside it', async () => {
  const { judge, gate, project } = await setUp();
  await judge(GREEN);
  const { port, hello, proof } = gate();
  const stranger = connect(port, '127.0.0.1');
  stranger.write('GET / HTTP/1.1\r\n\r\n');
  expect(await text(stranger)).toBe('');

  const reader = connect(port, '127.0.0.1');
  reader.write(`${hello}\n`);
  expect(String(await once(reader, 'data'))).toContain(proof);
  reader.write(['{}', 'hook', BIN, project, 'claude', '{}', ''].join('\0'));
  expect(await text(reader)).toBe('');
});

test('mode, policy and variables travel with each call', async () => {
  const { judge, gate, project } = await setUp();
  const strict = join(tempFolder({ 'é \t"$.yaml': 'rules: [{ action: deny, program: ls }]' }), 'é \t"$.yaml');
  expect(await judge(RED, { SHELLGATE_HOOK_MODE: 'observe', SHELLGATE_POLICY: strict, MY_TOKEN: 'first' })).toBe(
    'silent',
  );
  expect(await judge(RED)).toMatch(/^deny/);
  expect(await judge(GREEN)).toMatch(/^allow/);
  expect(await judge(GREEN, { SHELLGATE_POLICY: strict })).toMatch(/^deny.*policy\.deny/);
  writeFiles(project, { 'p.yaml': 'rules: [{ action: ask, program: ls }]' });
  expect(await judge(GREEN, { SHELLGATE_POLICY: 'p.yaml' })).toMatch(/^ask/);
  const own = `/proc/${gate().pid}/environ`;
  if (existsSync(own)) expect(readFileSync(own, 'utf8')).not.toMatch(/observe|yaml|MY_TOKEN/);
});

test('takes a large call, and judges in its own process where no gate is wanted', async () => {
  const { before, judge, home, project } = await setUp();
  expect(await judge(RED, { SHELLGATE_RESIDENT: 'off' })).toMatch(/^deny/);
  expect(existsSync(join(home, '.shellgate/resident'))).toBe(false);
  await judge(GREEN);
  const content = 'é\n'.repeat(1_000_000);
  expect(await before('Write', { content, file_path: join(project, '.git/hooks/pre-commit') })).toMatch(/^ask/);
  expect(readdirSync(join(home, '.shellgate/resident/calls'))).toEqual([]);
});

test.runIf(process.platform === 'linux')('the entry refuses input that never ends, short or long', async () => {
  const { judge, entry, home } = await setUp();
  await judge(GREEN);
  const calls = [10, 100_000].map((length) => {
    const call = execa('/bin/sh', ['-c', entry], { env: { HOME: home }, extendEnv: false, reject: false });
    call.stdin.write('x'.repeat(length));
    return call;
  });
  for (const call of calls)
    expect(await call).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining('never ended') });
});

test('a call arrives whole, wherever its characters fall', async () => {
  const { judge, cli } = await setUp();
  const commands = [880, 881, 882, 3000].map((length) => `echo ${'a'.repeat(length)} ${'é€'.repeat(60)} end`);
  for (const command of commands) expect(await judge(command, { LANG: 'C.UTF-8' })).toMatch(/^allow/);
  const records = (await cli(['audit', '--json'])).stdout.split('\n').map(JSON.parse);
  expect(records.map(({ command }) => command).sort()).toEqual(commands.sort());
});

test('an agent cannot open or stop it, and its undo asks', async () => {
  const { judge } = await setUp();
  for (const words of ['open', 'stop', 'resident', 'run -- ls', 'undo --purge']) {
    expect(await judge(`shellgate ${words}`), words).toMatch(/^deny.*gate\.tamper/);
  }
  expect(await judge('cat ~/.shellgate/resident/address')).toMatch(/^deny.*gate\.tamper/);
  expect(await judge('shellgate undo')).toMatch(/^ask.*gate\.undo/);
});

test('its page takes only approvers, who are asked only while they can be reached; refusals and pauses outlast a stop', async () => {
  const policy = 'hooks: { ask: gate }\napprovals: { pauseAfterRefusals: 2 }';
  const { cli, judge, send, gate } = await setUp({ homeFiles: { '.shellgate/policy.yaml': policy } });
  const tokenFor = async (role) =>
    /shellgate_\S+/.exec((await cli(['tokens', 'create', `a-${role}`, '--role', role])).stdout)[0];
  const [agent, approver] = [await tokenFor('agent'), await tokenFor('approver')];
  let { origin, hash } = new URL((await cli(['open'])).stdout);
  const call = (method, path, token) =>
    fetch(origin + path, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: method === 'POST' ? '{}' : undefined,
    });
  for (const token of [agent, hash.split('=')[1]]) {
    for (const path of ['/execute', '/approvals/1/approve']) expect((await call('POST', path, token)).status).toBe(401);
  }
  expect(await judge(YELLOW)).toMatch(/^deny.*shellgate allow/);

  async function decide(command, choice) {
    const waiting = async () => (await (await call('GET', '/approvals', approver)).json())[0]?.id;
    await waiting();
    const answer = judge(command);
    await call('POST', `/approvals/${await vi.waitUntil(waiting, WAIT)}/${choice}`, approver);
    return answer;
  }
  expect(await decide('npm publish', 'approve')).toMatch(/^allow.*approver/);
  expect(await decide(YELLOW, 'reject')).toMatch(/^deny.*reject/i);
  await cli(['stop']);
  expect(await judge('git push -f origin main')).toMatch(/^deny.*already-rejected/);

  ({ origin } = new URL((await cli(['open'])).stdout));
  await decide('npm publish', 'reject');
  await cli(['stop']);
  expect(await judge(GREEN)).toMatch(/^deny.*session\.paused/);
  process.kill(gate().pid, 'SIGKILL');
  expect(await judge(GREEN, { SHELLGATE_RESIDENT: 'off' })).toMatch(/^deny.*session\.paused/);
  const other = await send({ session_id: 'other', tool_name: 'Bash', tool_input: { command: GREEN } });
  expect(other.permissionDecision).toBe('allow');
  const resume = (token) => cli(['approvals', 'resume', 's'], { env: { SHELLGATE_APPROVER_TOKEN: token } });
  expect((await resume(agent)).exitCode).not.toBe(0);
  expect(await resume(approver)).toMatchObject({ stdout: 'Resumed.' });
  expect(await judge(GREEN)).toMatch(/^allow/);
});

test('the link of `open` shows what hooks judged, and decides nothing', async () => {
  const { cli, judge } = await setUp();
  await judge('ls docs/example');
  const { origin, hash } = new URL((await cli(['open'])).stdout);
  const json = { 'content-type': 'application/json' };
  const body = JSON.stringify({ ticket: hash.split('=')[1] });
  const signedIn = await fetch(`${origin}/ui/sign-in/viewer`, { method: 'POST', headers: json, body });
  const [cookie] = signedIn.headers.get('set-cookie').split(';');
  const headers = { ...json, cookie, 'x-csrf-token': (await signedIn.json()).key };
  expect(await (await fetch(`${origin}/ui/parts/activity`, { method: 'POST', headers, body: '{}' })).text()).toContain(
    'docs/example',
  );
  expect((await fetch(`${origin}/approvals/1/approve`, { method: 'POST', headers, body: '{}' })).status).toBe(401);
  expect(await judge(YELLOW, { SHELLGATE_HOOK_ASK: 'gate' })).toMatch(/^deny.*shellgate allow/);
});

test('a webhook reaches somebody, with a link to its page', async () => {
  const receiver = await startWebhookReceiver();
  onTestFinished(receiver.stop);
  const { judge } = await setUp({
    homeFiles: { '.shellgate/policy.yaml': 'hooks: { ask: gate, approvalSeconds: 3 }' },
  });
  expect(
    await judge(YELLOW, { SHELLGATE_WEBHOOK_URL: receiver.url, SHELLGATE_WEBHOOK_SECRET: receiver.secret }),
  ).toMatch(/^deny.*No approver answered/);
  const [link] = /http:[^"]*\/ui\/approvals\/[\w-]+/.exec(JSON.stringify(receiver.events));
  expect((await fetch(link)).status).toBe(200);
});
