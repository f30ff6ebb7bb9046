// What the gate's bookkeeping costs: a recorded verdict beside a plain append, and a run beside a plain spawn.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { createGate } from '../../dist/index.js';

const COMMANDS = ['git status --short', 'grep -rn TODO src | head -20', 'cd src && ls -la', 'sed -n 1,40p README.md'];

const home = tempFolder();
const workspace = tempFolder({ 'README.md': '', 'src/a.js': '' });
const gate = createGate({ home, workspaces: [workspace], execution: { confinement: 'off' }, environment: {} });
const file = openSync(join(home, 'floor.txt'), 'a');
const line = `${'x'.repeat(600)}\n`;
const request = (n) => ({ command: COMMANDS[n % COMMANDS.length], context: { cwd: workspace } });

await compare(20_000, {
  'appending a line': () => writeSync(file, line),
  evaluate: (n) => gate.evaluate(request(n)),
  'evaluate in a session': (n) => gate.evaluate({ ...request(n), sessionId: `s${n % 100}` }),
});
await compare(200, {
  'spawning true': () => once(spawn('true'), 'close'),
  'execute true, unconfined': () => gate.execute({ command: 'true' }),
});
await gate.close();

/** The first case is the floor. The cases take turns, so that noise reaches them alike. */
async function compare(rounds, cases) {
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let n = 0; n < rounds; n++) {
    for (const [name, action] of Object.entries(cases)) {
      const start = performance.now();
      await action(n);
      if (n >= rounds / 4) times[name].push((performance.now() - start) * 1000);
    }
  }
  const at = (share, samples) => samples.sort((a, b) => a - b)[Math.floor(samples.length * share)];
  const floor = at(0.5, Object.values(times)[0]);
  for (const [name, samples] of Object.entries(times)) {
    const [median, p99] = [at(0.5, samples), at(0.99, samples)];
    console.log(
      `${name.padEnd(26)} median ${median.toFixed(1)} µs, p99 ${p99.toFixed(0)} µs, ${(median / floor).toFixed(1)}x`,
    );
  }
}
