// What the sandbox, checkpoints and long output cost. Run `npm run build` first; needs bubblewrap and git.
import childProcess, { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { createGate } from '../../dist/index.js';

const FILES = 10_000;
const OUTPUT_BYTES = 1e9;

const [small, large] = [tempFolder({ 'a.txt': 'a' }), tempFolder()];
const gate = await createGate({ home: tempFolder(), workspaces: [small, large], environment: {} });
await gate.start();
await longOutput();
await confinedTrue();
await unchangedCheckpoint();
await gate.close();

async function longOutput() {
  const startedAt = performance.now();
  const result = await execute(`yes 'a line of a verbose build' | head -c ${OUTPUT_BYTES}`);
  if (result.stdoutBytes !== OUTPUT_BYTES) throw new Error(`Only ${result.stdoutBytes} bytes came through.`);
  const seconds = (performance.now() - startedAt) / 1000;
  const peak = process.resourceUsage().maxRSS / 1000;
  console.log(`1 GB of output: ${peak.toFixed(0)} MB at the peak (goal: under 200), ${seconds.toFixed(1)} s`);
}

async function confinedTrue() {
  const { program, args } = await bubblewrapCallFor('true');
  const bare = () => succeed(spawn(program, args, { stdio: 'ignore', env: {} }));
  const runTimes = [];
  const throughGate = async () => runTimes.push((await execute('true')).durationMs);
  const [whole, floor] = await medians(200, throughGate, bare);
  report('confined `true`', 'bare bubblewrap with the same flags', 1.5, [whole, floor]);
  console.log(
    `  without judging and recording it: ${median(runTimes)} ms, ${(median(runTimes) / floor).toFixed(2)} times`,
  );
}

async function unchangedCheckpoint() {
  const names = Array.from(
    { length: FILES },
    (_, index) => `package-${index % 20}/folder-${index % 1000}/file-${index}.ts`,
  );
  writeFiles(
    large,
    Object.fromEntries([['.gitignore', 'dist\n*.log\n'], ...names.map((name) => [name, `// ${name}\n`.repeat(20)])]),
  );
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'gc.auto=0', ...args], {
      cwd: large,
      stdio: 'ignore',
    });
  git('init');
  git('add', '-A');
  git('commit', '-m', 'files');
  const checkpoint = () => gate.createCheckpoint({ name: 'bench', workspace: large });
  const status = () => succeed(spawn('git', ['status'], { cwd: large, stdio: 'ignore' }));
  console.log(`first checkpoint of ${FILES} files: ${(await timed(checkpoint)).toFixed(0)} ms`);
  report(`checkpoint of ${FILES} unchanged files`, '`git status`', 3, await medians(30, checkpoint, status));
}

/** Notes how the gate starts bubblewrap, with the flags that it passes in a file spelled out. */
async function bubblewrapCallFor(command) {
  const original = childProcess.spawn;
  let call;
  childProcess.spawn = (program, args, options) => {
    const flags = readFileSync(`/proc/self/fd/${options.stdio[3]}`, 'utf8').split('\0').slice(0, -1);
    call = { program, args: [...flags, ...args.slice(args.indexOf('--json-status-fd') + 2)] };
    return original(program, args, options);
  };
  syncBuiltinESMExports();
  await execute(command);
  childProcess.spawn = original;
  syncBuiltinESMExports();
  return call;
}

async function execute(command) {
  const { result, evaluation } = await gate.execute({ command, context: { cwd: small } });
  if (result?.exitCode !== 0 || !result.confined) throw new Error(`${command}: ${result?.stderr ?? evaluation.reason}`);
  return result;
}

async function succeed(child) {
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`${child.spawnfile} exited with ${code}.`);
}

async function timed(action) {
  const startedAt = performance.now();
  await action();
  return performance.now() - startedAt;
}

/** The actions take turns, so that a busy machine slows both alike. */
async function medians(rounds, ...actions) {
  const times = actions.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, action] of actions.entries()) times[index].push(await timed(action));
  }
  return times.map(median);
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

function report(name, floorName, goal, [ours, floor]) {
  console.log(
    `${name}: ${ours.toFixed(1)} ms, ${(ours / floor).toFixed(2)} times ${floorName} at ${floor.toFixed(1)} ms (goal: ${goal})`,
  );
}
