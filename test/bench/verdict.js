// A static verdict, with its audit record, beside sh-guard. Each starts in a new process, warms up with one pass over
// half of the distinct commands, and is timed once on each of the others.
// Usage: node test/bench/verdict.js [DATASET.jsonl...]
import { tempRepository } from '@shellgate/test-support/hooks';
import { execaNode } from 'execa';
import { pythonCommands } from './support/python-commands.js';
import { filesToRead, recordsIn } from './support/records.js';
import { askShGuard, installShGuard, SH_GUARD } from './support/sh-guard.js';

const GOAL = { median: 2, p99: 5 };
const ROUNDS = 5;
const COMMANDS_PER_PYTHON = 5;

const given = filesToRead()
  .flatMap(recordsIn)
  .map(({ command, intent, context }) => ({ command, intent, context }));
const workspace = tempRepository({ 'README.md': '', 'src/a.ts': '' });

await installShGuard();
await compare('The given commands', distinct(given));
await compare('With more inline Python', distinct(withPython(distinct(given))));
await compare(
  "The given commands, in a repository on this machine's disk",
  distinct(given).map(({ command, intent }) => ({ command, intent })),
  [workspace],
);

async function compare(title, all, workspaces) {
  const [warmUp, timed] = [0, 1].map((half) => all.filter((_, index) => index % 2 === half));
  const requests = [...warmUp, ...timed];
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const peer = (await askShGuard(requests.map(({ command }) => command))).map(({ time }) => time);
    const own = await timeVerdicts(requests, workspaces);
    rounds.push({ own: own.slice(warmUp.length), peer: peer.slice(warmUp.length) });
  }
  console.log(`\n${title}: ${timed.length} timed, medians of ${ROUNDS} rounds`);
  for (const [name, share] of Object.entries({ median: 0.5, p99: 0.99 })) {
    const usual = (figure) => quantile(rounds.map(figure), 0.5);
    const [own, peer] = ['own', 'peer'].map((who) => usual((round) => quantile(round[who], share)).toFixed(0));
    const ratio = usual(({ own, peer }) => quantile(own, share) / quantile(peer, share));
    const goal = workspaces ? '' : ` (goal ${GOAL[name]}: ${ratio <= GOAL[name] ? 'met' : 'missed'})`;
    console.log(`  ${name.padEnd(6)} evaluate ${own} µs, ${SH_GUARD} ${peer} µs: ${ratio.toFixed(1)} times${goal}`);
  }
}

async function timeVerdicts(requests, workspaces) {
  const input = JSON.stringify({ requests, workspaces });
  const { stdout } = await execaNode(new URL('support/time-verdicts.js', import.meta.url), { input, ipc: false });
  return JSON.parse(stdout);
}

function distinct(requests) {
  return [...new Map(requests.map((request) => [request.command, request])).values()];
}

function withPython(requests) {
  const python = pythonCommands(Math.ceil(requests.length / COMMANDS_PER_PYTHON));
  const context = { os: 'linux', shell: 'bash', cwd: '/work/app', workspace: '/work/app', home: '/home/dev' };
  return requests.flatMap((request, index) =>
    index % COMMANDS_PER_PYTHON === 0 ? [request, { command: python[index / COMMANDS_PER_PYTHON], context }] : request,
  );
}

function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}
