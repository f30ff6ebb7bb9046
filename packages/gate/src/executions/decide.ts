import { type ApproveRequest, type Execution, GateError, type RejectRequest } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { type Actor, demandNamedApprover } from '../callers/actor.ts';
import { newRefusal } from '../standing/bars.ts';
import { newGrant } from '../standing/grants.ts';
import type { Executions } from './executions.ts';
import { identicalTo, settleAlong, wasSettledAlong } from './identical.ts';
import { type ExecutionRecord, executionOf, type OpenRecord, openEntryOf } from './record.ts';
import type { Transition } from './state-machine.ts';
import { isOursToRun } from './sweep.ts';
import { recordFor, waitFor } from './watch.ts';

/** How long an answer is held back so that it can say what became of the command. */
const START_MS = 2000;
const STOP_MS = 10_000;

export async function approve(
  executions: Executions,
  actor: Actor,
  id: string,
  request: ApproveRequest,
): Promise<Execution> {
  const { resources, runs } = executions;
  const pending = await recordFor(executions, actor, id);
  if (!request.grant && wasSettledAlong(pending, actor, true)) return executionOf(pending);
  if (pending.stage !== 'pending') throw tooLate(pending);
  demandNamedApprover(actor, pending.approval.evaluation);
  resources.audit.assertWritable();
  const grant = request.grant && newGrant(pending, request.grant, actor.name);
  const step = decision(executions, actor, true, commentOn(executions, pending, request));
  const identical = await identicalTo(executions, pending);
  const record = await accept(executions, id, { ...step, grant });
  const isWorthWaiting = grant || record.approval.runs === 'by-caller' || runs.get(id) !== undefined;
  await settleAlong(executions, id, identical, step, (other, same) => accept(executions, other, same));

  const waitLimit = { ms: isWorthWaiting ? START_MS : 0 };
  const settled = await waitFor(executions, record, waitLimit, ({ stage }) => stage !== 'accepted');
  if (grant) await resources.lists.spread();
  return executionOf(settled);
}

async function accept(executions: Executions, id: string, step: Transition): Promise<OpenRecord> {
  const { ledger, runs, presence } = executions;
  const { taken, record } = await ledger.take(id, step);
  if (!taken || record.stage === 'ended') throw tooLate(record);
  const holderIsGone = await presence.isGone(record.holder).catch(() => false);
  if (isOursToRun(executions, openEntryOf(record), holderIsGone)) runs.startApproved(record);
  return record;
}

export async function reject(
  executions: Executions,
  actor: Actor,
  id: string,
  request: RejectRequest,
): Promise<Execution> {
  const { resources, ledger } = executions;
  const pending = await recordFor(executions, actor, id);
  if (wasSettledAlong(pending, actor, false)) return executionOf(pending);
  if (pending.stage !== 'pending') throw tooLate(pending);
  const step = decision(executions, actor, false, commentOn(executions, pending, request));
  const identical = await identicalTo(executions, pending);
  const changes = newRefusal(pending, actor.name, step.decision.comment);
  const { taken, record } = await ledger.take(id, step, { changes });
  if (!taken) throw tooLate(record);
  await settleAlong(executions, id, identical, step, (other, same) => ledger.take(other, same));
  if (changes.length > 0) await resources.lists.spread();

  const { cacheKey } = pending.binding;
  const dropped = cacheKey ? resources.judging().judge?.dropCached(cacheKey) : undefined;
  await dropped?.catch((error) => resources.warn(`A rejected verdict stays cached: ${error.message}`, error));
  return executionOf(record);
}

/** Withdraws a request, or stops a run wherever it is. Cancelling twice is no error. */
export async function cancel(executions: Executions, actor: Actor, id: string): Promise<Execution> {
  await recordFor(executions, actor, id);
  const { record } = await executions.ledger.take(id, { type: 'cancel' });
  if (record.stage === 'ended' && record.approval.status !== 'cancelled') throw tooLate(record);
  executions.runs.get(id)?.stop();
  return executionOf(await waitFor(executions, record, { ms: STOP_MS }));
}

/** It goes to the agent, the audit log and the webhook, and may repeat a secret of the request's or the workspace's. */
function commentOn({ resources }: Executions, { binding }: OpenRecord, { comment }: RejectRequest): string | undefined {
  if (!comment) return undefined;
  const redactor = attempt(() => resources.judging().evaluator.redactorFor(binding.request, binding.options));
  return (redactor ?? resources.redactor).redact(comment);
}

function decision({ resources }: Executions, actor: Actor, approved: boolean, comment: string | undefined) {
  return {
    type: 'decide',
    decision: { approved, by: actor.name, at: new Date().toISOString(), comment },
    deadline: Date.now() + resources.settings.approvals.expirySeconds * 1000,
  } satisfies Transition;
}

function tooLate({ stage, approval: { status } }: ExecutionRecord): GateError {
  return new GateError('conflict', `This request is already ${stage === 'accepted' ? 'approved' : status}`);
}
