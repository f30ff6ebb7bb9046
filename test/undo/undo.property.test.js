// The promise behind GREEN, through the real service: UNDO_RUNS=2000 npx vitest run undo
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { anySequence } from './commands.js';
import { anyFeatures, build, MAX_FILE_MIB, stateOf, templates } from './workspaces.js';

const RUNS = Number(process.env.UNDO_RUNS ?? 40);
const SEED = Number(process.env.UNDO_SEED ?? 15);
const POLICY = { version: 1, execution: { checkpoints: { maxFileMiB: MAX_FILE_MIB } } };

/** A service that can be killed and started again on the same folders. */
async function service(home) {
  const workspace = tempFolder();
  const policy = join(tempFolder({ 'policy.json': JSON.stringify(POLICY) }), 'policy.json');
  const start = () => startServer({ workspace, home, flags: ['--policy', policy] });
  let server = await start();
  onTestFinished(() => server.stop());
  return {
    workspace,
    call: (method, path, body, role = 'agent') => server.request(method, path, { body, token: server.tokens[role] }),
    async killAfter(ms) {
      await sleep(ms);
      await server.stop('SIGKILL');
      server = await start();
    },
  };
}

/** What asks is approved, so that its undo is checked too, unless its card says that undo will not cover a file. */
async function run({ call, killAfter }, { command, killRun }, tally) {
  const isKilled = killRun !== undefined;
  const { body } = await call('POST', '/execute', {
    command: isKilled ? `${command}; sleep 30` : command,
    background: isKilled,
  });
  const { id, status, evaluation } = body;
  expect(evaluation, JSON.stringify(body)).toBeDefined();
  const asked = evaluation.verdict !== 'GREEN';
  if (status === 'denied') return { asked };
  if (asked) {
    const { undo } = (await call('GET', `/approvals/${id}`, undefined, 'approver')).body;
    const isCovered = !undo.notCovered.some((gap) => gap.includes('cannot be saved'));
    await call('POST', `/approvals/${id}/${isCovered ? 'approve' : 'reject'}`, {}, 'approver');
    if (!isCovered) return { asked };
  }
  // An approval that has not started would run after the restart.
  if (isKilled && asked) await call('POST', `/executions/${id}/cancel`);
  if (isKilled && !asked) {
    tally.kills++;
    await killAfter(killRun);
  } else if (asked) await call('GET', `/executions/${id}?wait=60`);
  return { id, asked, isKilled };
}

async function undo({ call, killAfter }, { id, isKilled }, { killUndo }, tally) {
  // Nobody saw what a killed run wrote, so its undo may want a yes.
  const send = () => call('POST', `/executions/${id}/undo`, { confirm: isKilled });
  if (killUndo !== undefined) {
    tally.kills++;
    await Promise.all([send().catch(() => undefined), killAfter(killUndo)]);
  }
  return send();
}

async function check(home, runs, seed) {
  const gate = await service(home);
  const parts = { ...templates(), outside: tempFolder({ 'store.js': 'shared' }) };
  const tally = { sequences: 0, unasked: 0, commands: 0, changed: 0, kills: 0 };
  const property = fc.asyncProperty(anyFeatures, anySequence, async (features, sequence) => {
    build(gate.workspace, features, parts);
    const done = [];
    for (const step of sequence) {
      const before = stateOf(gate.workspace);
      done.push({ step, before, ...(await run(gate, step, tally)) });
    }
    for (const execution of done.toReversed().filter(({ id }) => id)) {
      const { status, body } = await undo(gate, execution, execution.step, tally);
      expect(stateOf(gate.workspace), `${execution.step.command}: ${status} ${JSON.stringify(body)}`).toEqual(
        execution.before,
      );
      if (body.total > 0) tally.changed++;
    }
    expect(readFileSync(join(parts.outside, 'store.js'), 'utf8')).toBe('shared');
    tally.sequences++;
    tally.commands += sequence.length;
    if (!done.some(({ asked }) => asked)) tally.unasked++;
    await gate.call('DELETE', '/checkpoints', undefined, 'approver');
  });
  await fc.assert(property, { seed, numRuns: runs, endOnFailure: true });
  console.log(JSON.stringify(tally));
  return tally;
}

describe.skipIf(missing('git', 'bwrap'))('random sequences (needs git and bwrap)', { timeout: RUNS * 15_000 }, () => {
  test('each command asks, or undo gives back the same bytes and git state', async () => {
    const { sequences, unasked, commands, changed } = await check(tempFolder(), Math.ceil(RUNS * 0.75), SEED);
    expect(unasked / sequences).toBeGreaterThanOrEqual(0.8);
    expect(changed / commands).toBeGreaterThan(0.5);
  });

  test.runIf(existsSync('/dev/shm'))('and so it is with the state on another disk, where no link reaches', async () => {
    const home = mkdtempSync('/dev/shm/shellgate-test-');
    onTestFinished(() => rmSync(home, { recursive: true, force: true }));
    const { sequences, unasked } = await check(home, Math.floor(RUNS * 0.25), SEED + 1);
    expect(unasked / sequences).toBeGreaterThanOrEqual(0.5);
  });
});
