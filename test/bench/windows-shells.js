// How the time to judge PowerShell and cmd grows with the length of the text. Ten times the text should take ten times as long.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGate } from '../../dist/index.js';

const UNITS = {
  powershell: [
    'gci src | sort; ',
    'a ',
    '$a + ',
    "'a',",
    '(',
    '"$(',
    '$a.b',
    '@{a=1};',
    '$a = @(1); $a[0] = 2; ',
    'cd a; ',
    '. ',
    '\n',
    '[a',
    'a\\',
  ],
  cmd: ['dir src & ', 'a ', '(', '^', '%a', '"', 'set a=1\n', 'if a', 'cd a\n', '. ', ' ', 'a\\', '!a:'],
};

const home = mkdtempSync(join(tmpdir(), 'shellgate-bench-'));
const gate = await createGate({ home });

async function millisecondsFor(command, shell) {
  const start = performance.now();
  await gate.evaluate({ command, context: { os: 'win32', shell } });
  return performance.now() - start;
}

for (const [shell, units] of Object.entries(UNITS)) {
  for (const unit of units) {
    const ofLength = (length) => millisecondsFor(`echo a & del ${unit.repeat(length / unit.length)}x`, shell);
    await ofLength(4000);
    const [short, long] = [await ofLength(5000), await ofLength(50_000)];
    console.log(shell, JSON.stringify(unit).padEnd(28), `${long.toFixed(0)} ms, ${(long / short).toFixed(1)} times`);
  }
}
await gate.close();
rmSync(home, { recursive: true });
