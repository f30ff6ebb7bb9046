import type { Approval, AuditEntryOf, Decision, Grant, Settings } from '@shellgate/protocol';
import type { Binding } from '../executions/binding.ts';

// An approval is already redacted, so these entries are too.

export function decisionEntry(approval: Approval, decision: Decision, grant?: Grant): AuditEntryOf<'decision'> {
  const { approved, by, comment } = decision;
  return {
    type: 'decision',
    ...about(approval),
    approved,
    by,
    selfApproved: by === approval.caller,
    comment,
    grant: grant && { id: grant.id, covers: grant.covers, expiresAt: grant.expiresAt },
  };
}

export function startEntry(
  approval: Approval,
  { request }: Binding,
  policyVersion: string,
  { timeoutSeconds, outputLimitBytes }: Settings['execution'],
): AuditEntryOf<'start'> {
  const { context, runs, decision } = approval;
  const limits = { timeoutSeconds: request.timeoutSeconds ?? timeoutSeconds, outputLimitBytes };
  return {
    type: 'start',
    ...about(approval),
    cwd: context.cwd,
    runs,
    policyVersion,
    approvedBy: decision?.by,
    limits: runs === 'by-caller' ? undefined : limits,
  };
}

export function outcomeEntry(approval: Approval): AuditEntryOf<'outcome'> {
  const { status, message, result } = approval;
  return {
    type: 'outcome',
    ...about(approval),
    status,
    message,
    result: figuresOf(approval),
    checkpointId: result?.checkpoint?.id,
    destroyed: result?.checkpoint?.destroyed,
  };
}

/** A result without its output. */
export function figuresOf({ result }: Approval): AuditEntryOf<'outcome'>['result'] {
  if (!result) return undefined;
  const { outcome, exitCode, stdoutBytes, stderrBytes, truncated, durationMs, confined } = result;
  return { outcome, exitCode, stdoutBytes, stderrBytes, truncated, durationMs, confined };
}

function about({ id, caller, sessionId, command }: Approval) {
  return { id, caller, sessionId, command };
}
