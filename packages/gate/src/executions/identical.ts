// One decision settles every waiting request that is identical to the one decided.
import { type Approval, GateError } from '@shellgate/protocol';
import type { Actor } from '../callers/actor.ts';
import type { Executions } from './executions.ts';
import { type ExecutionRecord, fingerprintOf, type OpenEntry, type OpenRecord } from './record.ts';
import type { Decide } from './state-machine.ts';

/** The ids of the others. */
export async function identicalTo({ ledger }: Executions, record: OpenRecord): Promise<string[]> {
  const fingerprint = fingerprintOf(record);
  const open = await ledger.listOpen();
  return open.flatMap((entry) =>
    entry.fingerprint === fingerprint && entry.id !== record.approval.id ? entry.id : [],
  );
}

/** The first decision stands whatever becomes of these: one that cannot be stored leaves its request waiting. */
export async function settleAlong(
  { resources }: Executions,
  decided: string,
  others: readonly string[],
  step: Decide,
  take: (id: string, step: Decide) => Promise<unknown>,
): Promise<void> {
  const same = { ...step, decision: { ...step.decision, with: decided } };
  const failed = (error: Error) => {
    if (error instanceof GateError && error.kind === 'conflict') return;
    resources.warn(`An identical request still waits: ${error.message}`, error);
  };
  await Promise.all(others.map((id) => take(id, same).catch(failed)));
}

/** Whoever works through a list of requests meets no conflict with their own earlier decision. */
export function wasSettledAlong({ approval: { decision } }: ExecutionRecord, actor: Actor, approved: boolean): boolean {
  return decision?.with !== undefined && decision.by === actor.name && decision.approved === approved;
}

/** What an approver is shown of each record, with the number of others that a decision would settle too. */
export function withIdenticalCounts(records: readonly ExecutionRecord[], open: readonly OpenEntry[]): Approval[] {
  const counts = new Map<string | undefined, number>();
  for (const { fingerprint } of open) counts.set(fingerprint, (counts.get(fingerprint) ?? 0) + 1);
  return records.map((record) => {
    const identical = record.stage === 'pending' ? (counts.get(fingerprintOf(record)) ?? 0) - 1 : 0;
    return identical > 0 ? { ...record.approval, identical } : record.approval;
  });
}
