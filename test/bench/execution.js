// What the sandbox and long output cost. Run `npm run build` first; needs bubblewrap.
import childProcess, { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tempFolder } from '@shellgate/test-support/folders';
import { createGate } from '../../dist/index.js';
import { median, medians, report } from './timing.js';

const OUTPUT_BYTES = 1e9;
const FILES = 5000;

const small = tempFolder({ 'a.txt': 'a' });
const gate = await createGate({ home: tempFolder(), workspaces: [small], environment: {} });
await gate.start();
await longOutput();
await confinedTrue();
await keptSandbox();
await guardedWrites();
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

async function keptSandbox() {
  const [kept, fresh] = await medians(
    50,
    () => execute('pathchk a', { sessionId: 's' }),
    () => execute('pathchk a'),
  );
  console.log(`an unknown program: ${kept.toFixed(1)} ms in a session, ${fresh.toFixed(1)} ms without one`);
}

async function guardedWrites() {
  const command = `cd "$(mktemp -d)" && seq ${FILES} | xargs touch && rm -r "$PWD"`;
  const plain = () => succeed(spawn('bash', ['-c', command], { stdio: 'ignore' }));
  const [guarded, floor] = await medians(9, () => execute(`touch a.txt; ${command}`), plain);
  const each = ((guarded - floor) * 1000) / (2 * FILES);
  console.log(
    `making and removing ${FILES} files: ${(guarded / floor).toFixed(1)} times plain bash, ${each.toFixed(0)} µs more for each call`,
  );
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

async function execute(command, more) {
  const { result, evaluation } = await gate.execute({ command, context: { cwd: small }, ...more });
  if (result?.exitCode !== 0 || !result.confined) throw new Error(`${command}: ${result?.stderr ?? evaluation.reason}`);
  return result;
}

async function succeed(child) {
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`${child.spawnfile} exited with ${code}.`);
}
