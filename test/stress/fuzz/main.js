// Fuzzes one reader, and prints what went wrong as JSON. If it dies, the text at fault is in FOLDER/input.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, Script } from 'node:vm';
import { seededRandom } from '../random.js';
import { mutator } from './mutate.js';
import { readersIn } from './readers.js';

const { repository, folder, reader, spoiled, pumped, size, mostCpuMs } = JSON.parse(process.argv[2]);
const { seeds, read, hard = [] } = readersIn(repository, folder)[reader];
const mutate = mutator(seededRandom(), seeds);
const report = { inputs: 0, slowestMs: 0, faults: [] };

// A script's time-out is what can interrupt a regular expression.
const [call, scope] = [new Script('read(text)'), createContext({ read })];

async function attempt(text) {
  writeFileSync(join(folder, 'input'), text);
  scope.text = text;
  const before = process.cpuUsage();
  let fault;
  try {
    await call.runInContext(scope, { timeout: 30_000 });
  } catch (error) {
    if (error.name !== 'GateError') fault = error.stack.slice(0, 400);
  }
  const ms = Math.round(process.cpuUsage(before).user / 1000);
  if (ms > mostCpuMs) fault ??= `took ${ms} ms`;
  if (fault)
    report.faults.push({
      fault,
      text: text.replace(/(.{1,16}?)\1{19,}/gs, (run, unit) => `«${unit}»×${run.length / unit.length}`),
    });
  report.inputs++;
  report.slowestMs = Math.max(report.slowestMs, ms);
}

for (const text of hard) await attempt(text);
for (let n = 0; n < spoiled && report.faults.length < 10; n++) await attempt(mutate.spoiled());
for (let n = 0; n < pumped && report.faults.length < 20; n++) await attempt(mutate.pumped(size));
console.log(JSON.stringify(report));
