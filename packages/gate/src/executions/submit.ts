import {
  type ExecuteRequest,
  type Execution,
  GateError,
  invalidInput,
  type KeyChange,
  type SubmitOptions,
} from '@shellgate/protocol';
import { MAX_TIMEOUT_SECONDS } from '@shellgate/protocol/plain';
import type { Actor } from '../callers/actor.ts';
import { keys } from '../storage/keys.ts';
import { digest } from '../support/digest.ts';
import { assess } from '../verdicts/assess.ts';
import { executionOn } from './clearance.ts';
import { historyLifetimeMs } from './consequences.ts';
import type { Executions } from './executions.ts';
import { newRecord, withUnsaved } from './new-record.ts';
import { boundToPreview } from './previews.ts';
import { type ExecutionRecord, executionOf } from './record.ts';
import { recordFor, waitFor } from './watch.ts';

export interface Order extends SubmitOptions {
  readonly actor: Actor;
  readonly request: ExecuteRequest;
  /** With `approval`, the caller runs the command itself. */
  readonly via: 'execute' | 'approval';
}

const MAX_KEY_LENGTH = 255;

/** Judges a command and then refuses it, puts it to a person or runs it. */
export async function submit(executions: Executions, order: Order): Promise<Execution> {
  const { resources, ledger, runs, presence } = executions;
  const { actor, request, via, signal } = order;
  if ((request.timeoutSeconds ?? 0) > MAX_TIMEOUT_SECONDS && !request.background)
    throw invalidInput('timeoutSeconds', `must be at most ${MAX_TIMEOUT_SECONDS}, unless \`background\` is true`);
  const earlier = await submittedBefore(executions, order);
  if (earlier) return executionOf(await answerable(executions, earlier, order));

  const runner = via === 'execute' ? await resources.runner() : undefined;
  const assessment = await assess(resources, actor, request, via, executionOn(runner));
  signal?.throwIfAborted();
  const judged = newRecord(resources, { assessment, caller: actor.name, holder: presence.holder, runner });
  const record =
    runner && judged.stage === 'pending'
      ? await boundToPreview(resources, await withUnsaved(judged, runner, assessment))
      : judged;
  const { maxOpen } = resources.settings.approvals;
  if (record.stage === 'pending' && ledger.announcer.openCount >= maxOpen) {
    throw new GateError('rate-limited', `${maxOpen} requests are open already`, { retryAfterSeconds: 60 });
  }
  const receipt = receiptOf(executions, order, record.approval.id);
  // A commit fails only when a retry with the same key was quicker; the next round then finds that one.
  if (record.stage !== 'running') {
    return (await ledger.create(record, receipt)) ? executionOf(record) : submit(executions, order);
  }
  const run = await runs.createAndStart(record, receipt);
  if (!run) return submit(executions, order);

  const answer = await answerable(executions, record, order);
  if (!run.obstacle) return executionOf(answer);
  // Nothing ran, so a retry with the same key gets a fresh attempt.
  await resources.store.commit(receipt.map(({ key }) => ({ key, value: null })));
  throw run.obstacle;
}

/** A GREEN command is waited for to its end. One for the background is answered once it has started or is queued. */
function answerable(executions: Executions, record: ExecutionRecord, { request, signal }: Order) {
  if (record.approval.evaluation.verdict !== 'GREEN') return record;
  function isUnderWay(): boolean {
    const run = executions.runs.get(record.approval.id);
    return !run || run.hasStarted || run.wasQueued;
  }
  return waitFor(executions, record, { signal }, request.background ? isUnderWay : undefined);
}

async function submittedBefore(executions: Executions, order: Order): Promise<ExecutionRecord | undefined> {
  const { actor, idempotencyKey } = order;
  if (idempotencyKey === undefined) return undefined;
  if (idempotencyKey === '' || idempotencyKey.length > MAX_KEY_LENGTH) {
    throw invalidInput('Idempotency-Key', `must be 1 to ${MAX_KEY_LENGTH} characters`);
  }
  const text = await executions.resources.store.get(keys.idempotency(actor.name, idempotencyKey));
  if (text === undefined) return undefined;
  const { id, body } = JSON.parse(text);
  if (body === bodyDigest(order)) return recordFor(executions, actor, id);
  throw new GateError('idempotency-mismatch', 'This Idempotency-Key was already used for a different request', {
    field: 'Idempotency-Key',
  });
}

function receiptOf({ resources }: Executions, order: Order, id: string): KeyChange[] {
  if (order.idempotencyKey === undefined) return [];
  const key = keys.idempotency(order.actor.name, order.idempotencyKey);
  const value = JSON.stringify({ id, body: bodyDigest(order) });
  return [{ key, expected: null, value, lifetimeMs: historyLifetimeMs(resources.settings) }];
}

/** Parsing put the other fields in a fixed order. */
function bodyDigest({ request: { env = {}, ...request }, via }: Order): string {
  return digest(via, request, Object.entries(env).sort());
}
