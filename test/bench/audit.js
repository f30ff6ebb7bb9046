// What a page of the audit log costs with a million records, beside its cost with ten thousand.
import { tempFolder } from '@shellgate/test-support/folders';
import { createGate } from '../../dist/index.js';

const SIZES = [10_000, 1_000_000];
const times = new Map();

for (const size of SIZES) {
  const gate = createGate({ home: tempFolder(), environment: {} });
  const add = (count) => gate.evaluateBatch(Array.from({ length: count }, (_, n) => ({ command: `ls folder-${n}` })));
  await gate.evaluate({ command: 'no-such-tool' });
  for (let n = 0; n < size / 2000; n++) await add(1000);
  const { next: middle } = await gate.searchAudit({ limit: 1 });
  for (let n = 0; n < size / 2000; n++) await add(1000);
  await new Promise((resolve) => setTimeout(resolve, 5));
  const since = new Date().toISOString();
  await add(50);

  const QUERIES = {
    'the newest 100': {},
    '100 from the middle': { cursor: middle },
    'a recent `since`': { since, code: 'read.*' },
    'a code that only the oldest has': { code: 'unknown.program' },
  };
  for (const [name, query] of Object.entries(QUERIES)) {
    times.set(name, [...(times.get(name) ?? []), await medianMs(() => gate.searchAudit(query))]);
  }
  await gate.close();
}

for (const [name, [small, large]] of times) {
  console.log(`${name.padEnd(32)} ${small.toFixed(1)} ms, then ${large.toFixed(1)} ms: ${(large / small).toFixed(1)}`);
}

async function medianMs(action) {
  const rounds = [];
  for (let round = 0; round < 9; round++) {
    const startedAt = performance.now();
    await action();
    rounds.push(performance.now() - startedAt);
  }
  return rounds.toSorted((a, b) => a - b)[4];
}
