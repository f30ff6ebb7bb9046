import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { marking } from './fleet.js';

const COLOURS = ['GREEN', 'YELLOW', 'RED'];
/** These are only ever judged. */
const JUDGED = { GREEN: (n) => `ls d${n}`, YELLOW: (n) => `git push -f origin b${n}`, RED: (n) => `rm -rf / # ${n}` };
const colourOf = (n) => COLOURS[n % 3];
const judged = (n) => ({ command: JUDGED[colourOf(n)](n) });

/** A stand-in model's answer, which is slow and can be told from the question. */
export const slowOpinion = (random) => (request) =>
  sleep(200 + random() * 1500, colourOf(Number(/--job (\d+)/.exec(request.user)[1])));

/** Five kinds of client. Each has one request under way at most, rests between two, and stops at `endsAt`. */
export async function mixedLoad({ servers, send }, endsAt) {
  const seen = { verdicts: [], wrong: [], executions: [], smallMs: [] };

  function note({ id, verdict, tier }, n, isModels = false) {
    seen.verdicts.push({ id, tier });
    const expected = isModels && tier === 'fallback' ? 'YELLOW' : colourOf(n);
    if (verdict !== expected) seen.wrong.push({ n, verdict, tier });
  }

  async function small(n) {
    const startedAt = performance.now();
    note((await send(n, '/evaluate', { body: judged(n) })).body, n);
    seen.smallMs.push(performance.now() - startedAt);
  }

  async function batch(n) {
    const requests = Array.from({ length: 100 }, (_, index) => judged(n + index));
    const { body } = await send(n, '/evaluate/batch', { body: { requests } });
    for (const [index, verdict] of body.verdicts.entries()) note(verdict, n + index);
  }

  async function large(n) {
    const command = `${'ls some/folder; '.repeat(6000)}${judged(n).command}`;
    note((await send(n, '/evaluate', { body: { command } })).body, n);
  }

  /** Each question comes twice, so that the cache answers too. */
  async function escalated(n) {
    note((await send(n, '/evaluate', { body: { command: `frobnicate --job ${n >> 1}` } })).body, n >> 1, true);
  }

  async function executed(n) {
    const [mark, decision] = [`run-${n}`, [undefined, 'approve', 'reject'][n % 3]];
    const body = { command: marking(decision ? 'YELLOW' : 'GREEN', mark) };
    const { id, evaluation } = (await send(n, '/execute', { body, headers: { 'idempotency-key': mark } })).body;
    expect(evaluation.verdict).toBe(decision ? 'YELLOW' : 'GREEN');
    if (decision) await send(n + 1, `/approvals/${id}/${decision}`, { token: servers[0].tokens.approver });
    seen.executions.push({ id, mark, decision });
  }

  async function every(ms, action) {
    for (let n = 0; Date.now() < endsAt; n++) await Promise.all([action(n), sleep(ms)]);
  }

  await Promise.all([
    every(25, small),
    every(2000, batch),
    every(4000, large),
    every(250, escalated),
    every(400, executed),
  ]);
  return seen;
}
