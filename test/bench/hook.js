// The installed entry, a routed command and the idle resident gate. Usage: node test/bench/hook.js [ROUNDS]
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { BIN } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { residentOf, tempRepository } from '@shellgate/test-support/hooks';

const ROUNDS = Number(process.argv[2] ?? 100);
const WARM_UP = 20;
const IDLE_SECONDS = 10;
const READS = ['git status --short', 'grep -n TODO src/0/0.js | head -20', 'ls -la src', 'cat package.json'];
/** It does next to nothing, and shellgate does not know it. */
const UNSEEN = 'pathchk a';
const PEER = fileURLToPath(new URL('../node_modules/cc-safety-net/dist/bin/cc-safety-net.js', import.meta.url));
const BARE_SANDBOX = `--unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session --die-with-parent
  --ro-bind /usr /usr --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 --ro-bind /etc /etc
  --proc /proc --dev /dev --tmpfs /tmp`.split(/\s+/);

const sources = Array.from({ length: 10_000 }, (_, index) => [`src/${index % 100}/${index}.js`, `// ${index}\n`]);
const [large, small] = [tempRepository({ ...Object.fromEntries(sources), 'package.json': '{}' }), tempRepository({})];
const HOME = tempFolder();
const env = { PATH: process.env.PATH, HOME, SHELL: '/bin/bash', CLAUDE_PID: '1', CLAUDE_CODE_SESSION_ID: 's' };
start(process.execPath, [BIN, 'install', 'claude']);
const settings = JSON.parse(readFileSync(join(HOME, '.claude/settings.json'), 'utf8'));
const [{ command: entry }] = settings.hooks.PreToolUse[0].hooks;
const prefix = settings.env?.CLAUDE_CODE_SHELL_PREFIX;

const tool_response = { stdout: 'a line of output\n'.repeat(10) };
const callOf = (cwd, tool_name, tool_input, hook_event_name = 'PreToolUse') => ({
  cwd,
  input: JSON.stringify({
    session_id: 's',
    tool_use_id: 'a',
    hook_event_name,
    cwd,
    tool_name,
    tool_input,
    tool_response,
  }),
});
const readCall = (round, event) => callOf(large, 'Bash', { command: READS.at(round % READS.length) }, event);
const line = `true && eval '${UNSEEN}' < /dev/null && pwd -P >| ${HOME}/folder`;

const [node, shell, read, released, peer, afterRead, edit, afterEdit] = medians([
  () => start(process.execPath, ['-e', '0']),
  () => start('/bin/sh', ['-c', '/bin/bash -c : || :']),
  (round) => start('/bin/sh', ['-c', entry], readCall(round), 'allow'),
  (round) => start(process.execPath, [BIN, 'hook', 'claude'], readCall(round), 'allow'),
  (round) => start(process.execPath, [PEER, 'hook', '--coding-cli'], readCall(round)),
  (round) => start('/bin/sh', ['-c', entry], readCall(round, 'PostToolUse')),
  () => start('/bin/sh', ['-c', entry], callOf(large, 'Edit', { file_path: 'src/1/1.js' })),
  (round) => {
    writeFileSync(join(large, 'src/1/1.js'), `// ${round}\n`);
    return start('/bin/sh', ['-c', entry], callOf(large, 'Edit', { file_path: 'src/1/1.js' }, 'PostToolUse'));
  },
]);
console.log(`node -e 0 takes ${node.toFixed(1)} ms, and an empty bash under the host's /bin/sh ${shell.toFixed(1)} ms`);
report('The entry, for a read-only command', read, node, 'node -e 0', 0.1);
report('The entry, after that command', afterRead, node, 'node -e 0');
report('The entry, for an edit in 10,000 files', edit, node, 'node -e 0', 1);
report('The entry, after that edit', afterEdit, node, 'node -e 0');
report('`shellgate hook`, as in older entries', released, node, 'node -e 0');
report('cc-safety-net', peer, node, 'node -e 0');

if (prefix) {
  const [plain, bare, routed] = medians([
    () => start('/bin/bash', ['-c', line], { cwd: small }),
    () => start('bwrap', [...BARE_SANDBOX, '--bind', small, small, '/bin/true']),
    () => {
      start(prefix, [entry], callOf(small, 'Bash', { command: UNSEEN }), 'allow');
      return start(prefix, [line], { cwd: small });
    },
  ]);
  report('A routed command, above the command itself', routed - plain, bare, 'bare bubblewrap', 2);
}

const status = `/proc/${residentOf(HOME).pid}`;
if (existsSync(status)) {
  const cpuMs = () => Number(readFileSync(`${status}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
  await sleep(IDLE_SECONDS * 1000);
  const before = cpuMs();
  await sleep(IDLE_SECONDS * 1000);
  const megabytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`${status}/status`, 'utf8'))[1] / 1000;
  console.log(
    `Idle: ${megabytes.toFixed(0)} MB (target 100), ${(cpuMs() - before).toFixed(1)} ms of CPU in ${IDLE_SECONDS} s`,
  );
}
start(process.execPath, [BIN, 'stop']);

/** Gives the time of the whole process. */
function start(program, words, options, expected = '') {
  const startedAt = performance.now();
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: small, env, ...options });
  const ms = performance.now() - startedAt;
  if (status !== 0 || !stdout.includes(expected) || stdout.includes('"deny"'))
    throw new Error(`${program} answered ${stdout}${stderr}`);
  return ms;
}

/** The kinds of work take turns, so that noise reaches them alike. */
function medians(kinds) {
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, (_, round) => kinds.map((work) => work(round))).slice(
    WARM_UP,
  );
  return kinds.map((_, index) => rounds.map((times) => times[index]).sort((a, b) => a - b)[ROUNDS >> 1]);
}

function report(work, ms, floorMs, floor, target) {
  const ratio = `${(ms / floorMs).toFixed(2)} times ${floor}${target ? ` (target ${target})` : ''}`;
  console.log(`${work.padEnd(44)} ${ms.toFixed(1).padStart(6)} ms, ${ratio}`);
}
