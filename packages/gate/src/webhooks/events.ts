import type { Approval, Command, Destruction } from '@shellgate/protocol';
import { figuresOf } from '../audit/execution-entries.ts';

export type ApprovalEventType =
  'approval.requested' | 'approval.decided' | 'approval.expired' | 'approval.cancelled' | 'execution.completed';

export type ApprovalEvent = ReturnType<typeof approvalEvent>;
export type WebhookEvent = ApprovalEvent | ReturnType<typeof pauseEvent> | ReturnType<typeof destructionEvent>;

/** These keep a body near the 20 kB that receivers expect. `GET /approvals/:id` has the whole. */
const MAX_COMMAND_LENGTH = 8000;
const MAX_TEXT_LENGTH = 1000;
const MAX_FINDINGS = 5;

/** Made from what the approver is shown, so it is redacted. It never holds output. */
export function approvalEvent(type: ApprovalEventType, approval: Approval) {
  const { id, status, caller, sessionId, commandText, intent, context, runs, expiresAt, url, decision } = approval;
  const { verdict, code, reason, suggestion, tier, unseenCode, findings } = approval.evaluation;
  const data = {
    id,
    status,
    caller,
    sessionId,
    command: shortened(commandText, MAX_COMMAND_LENGTH),
    intent: intent && shortened(intent),
    context,
    evaluation: {
      verdict,
      code,
      reason: shortened(reason),
      suggestion: suggestion && shortened(suggestion),
      tier,
      unseenCode,
      findings: findings.slice(0, MAX_FINDINGS).map(({ code, reason }) => ({ code, reason: shortened(reason) })),
    },
    runs,
    expiresAt,
    url,
    decision,
    message: approval.message,
    result: figuresOf(approval),
  };
  return { type, timestamp: new Date().toISOString(), data };
}

/** Whose run it was, redacted. `undoId` is that of its execution or its checkpoint. */
export interface Culprit extends Pick<Approval, 'id' | 'caller' | 'sessionId' | 'url'> {
  readonly command: Command;
  readonly undoId: string;
}

export function destructionEvent(
  { id, caller, sessionId, url, command, undoId }: Culprit,
  all: readonly Destruction[],
) {
  const destroyed = all.slice(0, MAX_FINDINGS).map((one) => ({ ...one, message: shortened(one.message) }));
  const text = shortened([command].flat().join(' '), MAX_COMMAND_LENGTH);
  const data = { id, caller, sessionId, command: text, url, destroyed, undo: `shellgate undo ${undoId}` };
  return { type: 'execution.destroyed' as const, timestamp: new Date().toISOString(), data };
}

export function pauseEvent(caller: string, id: string, refusals: number) {
  return { type: 'session.paused' as const, timestamp: new Date().toISOString(), data: { id, caller, refusals } };
}

export function shortened(text: string, length = MAX_TEXT_LENGTH): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
  return `${kept}… [shortened: ${text.length - kept.length} more characters]`;
}
