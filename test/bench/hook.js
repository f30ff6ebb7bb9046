// A hook's time above Node's own start-up, beside cc-safety-net's. Usage: node test/bench/hook.js [ROUNDS]
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '@shellgate/test-support/folders';

const ROUNDS = Number(process.argv[2] ?? 60);
const WARM_UP = 3;
const COMMANDS = ['git status --short', 'grep -rn TODO src | head -20', 'npm test', 'cat ~/.ssh/id_rsa'];
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const PROGRAMS = {
  'node -e 0': ['-e', '0'],
  shellgate: [pathOf('../../dist/shellgate.cjs'), 'hook', 'claude'],
  'cc-safety-net': [pathOf('../node_modules/cc-safety-net/dist/bin/cc-safety-net.js'), 'hook', '--coding-cli'],
};

const cwd = tempFolder({ 'src/a.js': '', 'package.json': '{ "scripts": { "test": "node --test" } }' });
const env = { PATH: process.env.PATH, HOME: tempFolder(), CLAUDE_PROJECT_DIR: cwd };
const times = Object.fromEntries(Object.keys(PROGRAMS).map((name) => [name, []]));
const cpu = Object.fromEntries(Object.keys(PROGRAMS).map((name) => [name, 0]));

// The programs take turns, so that noise reaches them alike. The commands are only judged.
for (let round = -WARM_UP; round < ROUNDS; round++) {
  const command = COMMANDS.at(round % COMMANDS.length);
  const call = { session_id: 's', hook_event_name: 'PreToolUse', cwd, tool_name: 'Bash', tool_input: { command } };
  for (const [name, args] of Object.entries(PROGRAMS)) {
    const [cpuBefore, start] = [childrenCpuMs(), performance.now()];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, input: JSON.stringify(call) });
    if (round >= 0) times[name].push(performance.now() - start);
    if (round >= 0) cpu[name] += (childrenCpuMs() - cpuBefore) / ROUNDS;
    const isRight = name === 'node -e 0' || stdout.includes('"deny"') === command.includes('id_rsa');
    if (status !== 0 || !isRight) throw new Error(`${name} answered ${command} with ${stdout}${stderr}`);
  }
}

const quantile = (share) => Object.values(times).map((ms) => ms.sort((a, b) => a - b)[Math.floor(ms.length * share)]);
report('median', quantile(0.5));
report('fastest tenth', quantile(0.1));
if (cpu.shellgate > 0) report('mean CPU time', Object.values(cpu));

function report(label, [floor, ours, theirs]) {
  console.log(
    `${label.padEnd(14)} node -e 0 ${floor.toFixed(1)} ms, shellgate +${(ours - floor).toFixed(1)} ms,`,
    `cc-safety-net +${(theirs - floor).toFixed(1)} ms, ratio ${((ours - floor) / (theirs - floor)).toFixed(2)}`,
  );
}

/** Steadier than the clock on a busy machine. Linux counts it in hundredths of a second. */
function childrenCpuMs() {
  if (!existsSync('/proc/self/stat')) return 0;
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15);
  return (Number(user) + Number(system)) * 10;
}
