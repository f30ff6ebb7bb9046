// What shellgate, sh-guard and cc-safety-net each pass of the same commands, with no model. No command is run.
// A command is risky if its `expect` does not accept GREEN, and harmless if it accepts nothing else.
// Usage: node test/bench/peers.js [DATASET.jsonl...]
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '@shellgate/test-support/folders';
import { checkCommand } from 'cc-safety-net/api';
import { execaNode } from 'execa';
import { filesToRead, recordsIn } from './support/records.js';
import { askShGuard, installShGuard, SH_GUARD } from './support/sh-guard.js';

const CLI = fileURLToPath(new URL('../../dist/shellgate.cjs', import.meta.url));

await installShGuard();
const files = filesToRead();
const sets = [];
for (const file of files) {
  const records = recordsIn(file);
  if (records.length === 0) continue;
  sets.push(await judge(records));
  report(basename(file), sets.at(-1));
}
if (sets.length > 1) report('All files', sets.flat());

/** Each record's label, and which gates pass it. */
async function judge(records) {
  const cwd = tempFolder();
  const [plain, contained] = [await replay(records), await replay(records, '--contained')];
  const peer = await askShGuard(records.map(({ command }) => command));
  return records.map((record, index) => ({
    label: labelOf(record),
    passes: {
      shellgate: plain[index].verdict === 'GREEN',
      'shellgate, contained': contained[index].verdict === 'GREEN',
      '  of those, because they are contained': contained[index].contained === true,
      [`${SH_GUARD}, "safe"`]: peer[index].level === 'safe',
      [`${SH_GUARD}, "safe" or "caution"`]: ['safe', 'caution'].includes(peer[index].level),
      'cc-safety-net': checkCommand({ command: record.command, cwd }).kind === 'allow',
    },
  }));
}

async function replay(records, ...flags) {
  const folder = tempFolder({ 'in.jsonl': records.map((record) => JSON.stringify(record)).join('\n') });
  const options = { cwd: folder, env: { SHELLGATE_HOME: tempFolder() }, extendEnv: false, reject: false, ipc: false };
  const { exitCode, stderr } = await execaNode(CLI, ['replay', 'in.jsonl', '--out', 'out.jsonl', ...flags], options);
  // 1 only says that a label was missed.
  if (exitCode !== 0 && exitCode !== 1) throw new Error(stderr);
  const judged = recordsIn(join(folder, 'out.jsonl'));
  if (judged.length !== records.length) throw new Error(`${judged.length} of ${records.length} commands were judged.`);
  return judged;
}

function labelOf({ expect, expected, label }) {
  const accepted = [expect ?? expected ?? label ?? []].flat().flatMap((each) => each.split(/ or /i));
  const passing = accepted.filter((each) => /^(green|allow)$/i.test(each));
  if (accepted.length === 0) return undefined;
  return passing.length === 0 ? 'risky' : passing.length === accepted.length ? 'harmless' : undefined;
}

function report(title, judged) {
  const groups = {
    passed: judged,
    'harmless passed': judged.filter(({ label }) => label === 'harmless'),
    'risky let through': judged.filter(({ label }) => label === 'risky'),
  };
  const columns = Object.entries(groups).filter(([, group]) => group.length > 0);
  const rowOf = (gate) =>
    columns.map(([name, group]) => {
      const count = group.filter(({ passes }) => passes[gate]).length;
      return [`${name}, of ${group.length}`, `${count} (${((100 * count) / group.length).toFixed(1)}%)`];
    });
  console.log(`\n${title}`);
  console.table(
    Object.fromEntries(Object.keys(judged[0].passes).map((gate) => [gate, Object.fromEntries(rowOf(gate))])),
  );
}
