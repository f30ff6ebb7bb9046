import type { KeyChange, Settings } from '@shellgate/protocol';
import { streakBroken } from '../standing/bars.ts';
import { grantChanges } from '../standing/grants.ts';
import { keys, sortable } from '../storage/keys.ts';
import { type ApprovalEventType, approvalEvent, destructionEvent } from '../webhooks/events.ts';
import { posted } from '../webhooks/outbox.ts';
import { type ExecutionRecord, openEntryOf } from './record.ts';

export const EVERY_CALLER = '*';

export function historyLifetimeMs({ approvals }: Settings): number {
  return approvals.historyDays * 86_400_000;
}

/** What is committed along with a new or changed record: its indexes, grant and webhook, and its session's streak. */
export function consequences(settings: Settings, after: ExecutionRecord, before?: ExecutionRecord): KeyChange[] {
  const { approval, sessionKey } = after;
  const [type, destroyed] = [eventTypeOf(after, before), approval.result?.checkpoint?.destroyed];
  const events = [
    ...(type ? [approvalEvent(type, approval)] : []),
    ...(destroyed ? [destructionEvent({ ...approval, undoId: approval.id }, destroyed)] : []),
  ];
  const wasAllowed = approval.status === 'running' || approval.status === 'approved';
  return [
    ...indexChanges(settings, after, before),
    ...grantChanges(after, before),
    ...posted(settings, events),
    ...(wasAllowed && sessionKey !== undefined ? [streakBroken(sessionKey)] : []),
  ];
}

/** A typing error is not a refusal, and is never brought to a person. One rejection counts once. */
export function isRefusal({ approval: { status, evaluation, decision } }: ExecutionRecord): boolean {
  if (status === 'denied') return !evaluation.effects.some(({ kind }) => kind === 'invalid');
  return (status === 'rejected' && decision?.with === undefined) || (status === 'expired' && !decision);
}

function indexChanges(settings: Settings, after: ExecutionRecord, before?: ExecutionRecord): KeyChange[] {
  const { id, caller, createdAt } = after.approval;
  const open = { key: keys.open(id), value: after.stage === 'ended' ? null : JSON.stringify(openEntryOf(after)) };
  const entersHistory = after.stage !== 'pending' && (!before || before.stage === 'pending');
  if (!entersHistory) return [open];
  const order = `${sortable(Date.parse(createdAt))}/${id}`;
  const lifetimeMs = historyLifetimeMs(settings);
  return [open, ...[EVERY_CALLER, caller].map((owner) => ({ key: keys.history(owner, order), value: id, lifetimeMs }))];
}

/** Only requests that were put to a person are reported. */
function eventTypeOf({ stage, approval }: ExecutionRecord, before?: ExecutionRecord): ApprovalEventType | undefined {
  const { status, decision } = approval;
  if (!before) return stage === 'pending' ? 'approval.requested' : undefined;
  if (status === 'expired') return 'approval.expired';
  if (before.stage === 'pending') return decision ? 'approval.decided' : 'approval.cancelled';
  return stage === 'ended' && decision && status !== 'approved' ? 'execution.completed' : undefined;
}
