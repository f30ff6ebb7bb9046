// The longest time for which a huge request keeps the main thread from others, beside the time that it takes in all.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder } from '@shellgate/test-support/folders';
import { createGate } from '../../dist/index.js';

const many = (count, piece) => Array.from({ length: count }, (_, n) => piece(n));
const list = many(22_000, (n) => `ls f${n}; `).join('');
const python = `python3 - <<'EOF'\n${many(7500, (n) => `x${n} = open("f${n}").read()\n`).join('')}EOF`;
const gate = createGate({ home: tempFolder(), workspaces: [tempFolder({ 'long.sh': list })], environment: {} });

const REQUESTS = {
  'a list of commands': () => gate.evaluate({ command: list }),
  'a script': () => gate.evaluate({ command: 'sh long.sh' }),
  'inline Python': () => gate.evaluate({ command: python }),
  'a batch of 1,000': () => gate.evaluateBatch(many(1000, (n) => ({ command: `grep -rn a${n} src | sort | head` }))),
};

for (const [name, request] of Object.entries(REQUESTS)) {
  const rounds = [];
  for (let round = 0; round < 5; round++) rounds.push(await timed(request));
  const [pause, total] = rounds.toSorted((a, b) => a[0] - b[0])[2];
  console.log(
    `${name.padEnd(20)} pause ${pause.toFixed(0)} ms of ${total.toFixed(0)} ms: ${(pause / total).toFixed(2)}`,
  );
}
await gate.close();

async function timed(request) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await sleep(5);
  const startedAt = performance.now();
  await request();
  const total = performance.now() - startedAt;
  await sleep(5);
  delays.disable();
  return [delays.max / 1e6, total];
}
