// The installed entry, a routed command and the idle resident gate. Needs python3.
// Usage: node test/bench/hook.js [ROUNDS] [entry|routed|idle]...
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { BIN } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { residentOf, tempRepository } from '@shellgate/test-support/hooks';

const ROUNDS = Number(process.argv[2] ?? 100);
const PARTS = process.argv.length > 3 ? process.argv.slice(3) : ['entry', 'routed', 'idle'];
const WARM_UP = 20;
/** V8 collects garbage a few times after the work stops. */
const SETTLE_SECONDS = 45;
const IDLE_SECONDS = 20;
const READS = ['git status --short', 'grep -n TODO src/0/0.js | head -20', 'ls -la src', 'cat package.json'];
/** It does next to nothing, and shellgate does not know it. */
const UNSEEN = 'pathchk a';
const PEER = fileURLToPath(new URL('../node_modules/cc-safety-net/dist/bin/cc-safety-net.js', import.meta.url));
const BARE_SANDBOX = `--unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session --die-with-parent
  --ro-bind /usr /usr --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 --ro-bind /etc /etc
  --proc /proc --dev /dev --tmpfs /tmp`.split(/\s+/);

const launcher = spawn('python3', [fileURLToPath(new URL('support/launcher.py', import.meta.url))], {
  stdio: ['pipe', 'pipe', 'inherit'],
});
const timings = createInterface({ input: launcher.stdout })[Symbol.asyncIterator]();
const small = tempRepository({});
const sources = Array.from({ length: 10_000 }, (_, index) => [`src/${index % 100}/${index}.js`, `// ${index}\n`]);
const large = tempRepository({ ...Object.fromEntries(sources), 'package.json': '{}' });
const HOME = tempFolder();
const env = { PATH: process.env.PATH, HOME, SHELL: '/bin/bash', CLAUDE_PID: '1', CLAUDE_CODE_SESSION_ID: 's' };
await start([process.execPath, BIN, 'install', 'claude']);
const settings = JSON.parse(readFileSync(join(HOME, '.claude/settings.json'), 'utf8'));
Object.assign(env, settings.env);
const prefix = env.CLAUDE_CODE_SHELL_PREFIX;
/** Claude Code gives a hook to /bin/sh and a command to the user's shell, each behind the prefix if there is one. */
const asHostStarts = (shell, line) => [shell, '-c', prefix ? `${prefix} '${line.replaceAll("'", `'"'"'`)}'` : line];
const entry = asHostStarts('/bin/sh', settings.hooks.PreToolUse[0].hooks[0].command);

try {
  if (PARTS.includes('entry')) await timeEntry();
  if (PARTS.includes('routed') && prefix) await timeRouted();
  if (PARTS.includes('idle')) await watchIdle('Idle');
  if (PARTS.includes('routed') && prefix) {
    await timeVariant('A routed command in 10,000 files', large, UNSEEN);
    if (PARTS.includes('idle')) await watchIdle('Idle, remembering all those files');
    await timeVariant("A session's first routed command", small, UNSEEN, (round) => `s${round}`);
  }
} finally {
  await start([process.execPath, BIN, 'stop']);
  launcher.stdin.end();
}

async function timeEntry() {
  const readCall = (round, event) => callOf(large, 'Bash', { command: READS.at(round % READS.length) }, event);
  const editCall = (event) => callOf(large, 'Edit', { file_path: 'src/1/1.js' }, event);
  const [node, shell, read, afterRead, edit, afterEdit, released, peer] = await medians([
    () => start([process.execPath, '-e', '0']),
    () => start(['/bin/sh', '-c', '/bin/bash -p /dev/null']),
    (round) => start(entry, readCall(round), 'allow'),
    (round) => start(entry, readCall(round, 'PostToolUse')),
    () => start(entry, editCall()),
    (round) => {
      writeFileSync(join(large, 'src/1/1.js'), `// ${round}\n`);
      return start(entry, editCall('PostToolUse'));
    },
    (round) => start([process.execPath, BIN, 'hook', 'claude'], readCall(round), 'allow'),
    (round) => start([process.execPath, PEER, 'hook', '--coding-cli'], readCall(round)),
  ]);
  console.log(`node -e 0 takes ${node.toFixed(1)} ms`);
  report("An empty bash under the host's /bin/sh", shell, node, 'node -e 0');
  report('The entry, for a read-only command', read, node, 'node -e 0', 0.1);
  report('The entry, after that command', afterRead, node, 'node -e 0');
  report('The entry, for an edit in 10,000 files', edit, node, 'node -e 0', 1);
  report('The entry, after that edit', afterEdit, node, 'node -e 0');
  report('`shellgate hook`, as in older entries', released, node, 'node -e 0');
  report('cc-safety-net', peer, node, 'node -e 0');
}

async function timeRouted() {
  const [plain, bare, before, routed, after] = await medians(routedSteps(small, UNSEEN));
  console.log(`The command takes ${plain.toFixed(1)} ms, and bare bubblewrap ${bare.toFixed(1)} ms`);
  report('A routed command, above the command itself', routed - plain, bare, 'bare bubblewrap', 2);
  report('  with the hook before it', before + routed - plain, bare, 'bare bubblewrap');
  report('  with the hook after it too', before + routed + after - plain, bare, 'bare bubblewrap');
  await timeVariant('A routed command that writes a file', small, `${UNSEEN}; echo $$ > out.log`);
}

async function timeVariant(work, ...setting) {
  const [plain, bare, , routed] = await medians(routedSteps(...setting));
  report(work, routed - plain, bare, 'bare bubblewrap');
}

function routedSteps(cwd, command, sessionOf = () => 's') {
  const line = `true && eval '${command}' < /dev/null && pwd -P >| ${HOME}/folder`;
  return [
    () => start(['/bin/bash', '-c', line], { cwd }),
    () => start(['bwrap', ...BARE_SANDBOX, '--bind', cwd, cwd, '/bin/true']),
    (round) => start(entry, callOf(cwd, 'Bash', { command }, 'PreToolUse', sessionOf(round)), 'allow'),
    () => start(asHostStarts('/bin/bash', line), { cwd }),
    (round) => start(entry, callOf(cwd, 'Bash', { command }, 'PostToolUse', sessionOf(round))),
  ];
}

async function watchIdle(state) {
  const status = `/proc/${residentOf(HOME).pid}`;
  if (!existsSync(status)) return;
  const threadMs = (id) => Number.parseInt(readFileSync(`${status}/task/${id}/schedstat`, 'utf8'), 10) / 1e6;
  const cpuMs = () => readdirSync(`${status}/task`).reduce((sum, id) => sum + threadMs(id), 0);
  await sleep(SETTLE_SECONDS * 1000);
  const before = cpuMs();
  await sleep(IDLE_SECONDS * 1000);
  const megabytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`${status}/status`, 'utf8'))[1] / 1000;
  console.log(
    `${state}: ${megabytes.toFixed(0)} MB (target 100), ${(cpuMs() - before).toFixed(1)} ms of CPU in ${IDLE_SECONDS} s`,
  );
}

function callOf(cwd, tool_name, tool_input, hook_event_name = 'PreToolUse', session_id = 's') {
  const tool_response = { stdout: 'a line of output\n'.repeat(10) };
  const fields = { session_id, tool_use_id: 'a', hook_event_name, cwd, tool_name, tool_input, tool_response };
  return { cwd, input: JSON.stringify(fields) };
}

/** Gives the time of the whole process. */
async function start(argv, { cwd = small, input = '' } = {}, expected = '') {
  launcher.stdin.write(`${JSON.stringify({ argv, cwd, env, input })}\n`);
  const { ms, status, output } = JSON.parse((await timings.next()).value);
  if (status !== 0 || !output.includes(expected) || output.includes('"deny"'))
    throw new Error(`${argv.join(' ')} answered ${output}`);
  return ms;
}

/** The kinds of work take turns, so that noise reaches them alike. */
async function medians(kinds) {
  const times = kinds.map(() => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [index, work] of kinds.entries()) times[index].push(await work(round));
  }
  return times.map((all) => all.slice(WARM_UP).sort((a, b) => a - b)[ROUNDS >> 1]);
}

function report(work, ms, floorMs, floor, target) {
  const ratio = `${(ms / floorMs).toFixed(2)} times ${floor}${target ? ` (target ${target})` : ''}`;
  console.log(`${work.padEnd(44)} ${ms.toFixed(1).padStart(6)} ms, ${ratio}`);
}
