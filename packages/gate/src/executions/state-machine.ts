import type { Approval, Decision, RunResult } from '@shellgate/protocol';
import type { StoredGrant } from '../standing/grants.ts';
import type { EndedRecord, ExecutionRecord, OpenRecord } from './record.ts';

export interface Decide {
  readonly type: 'decide';
  readonly decision: Decision;
  readonly deadline: number;
  readonly grant?: StoredGrant;
}

export type Transition =
  | Decide
  | { readonly type: 'start'; readonly holder: string }
  /** Hands an approved command back to a caller that runs it itself. */
  | { readonly type: 'release' }
  | { readonly type: 'finish'; readonly result: RunResult }
  | { readonly type: 'stale' | 'interrupt'; readonly cause: string }
  | { readonly type: 'cancel' | 'expire' };

export const CUT_OFF: Transition = {
  type: 'interrupt',
  cause: 'The service stopped during the run, which may have done part of its work',
};

/** Where each step may be taken. Nothing leads back to `accepted`, so nothing starts twice. */
const TAKEN_FROM: Readonly<Record<Transition['type'], readonly OpenRecord['stage'][]>> = {
  decide: ['pending'],
  start: ['accepted'],
  release: ['accepted'],
  stale: ['accepted', 'running', 'stopping'],
  finish: ['running', 'stopping'],
  interrupt: ['running', 'stopping'],
  cancel: ['pending', 'accepted', 'running'],
  expire: ['pending', 'accepted'],
};

/** The record after a step, or nothing if the step cannot be taken from here. */
export function advance(record: ExecutionRecord, step: Transition): ExecutionRecord | undefined {
  if (record.stage === 'ended' || !TAKEN_FROM[step.type].includes(record.stage)) return undefined;
  switch (step.type) {
    case 'decide':
      return decided(record, step);
    case 'start':
      return { ...record, stage: 'running', holder: step.holder };
    case 'release':
      return ended(record, { status: 'approved' });
    case 'finish':
      return ended(record, {
        status: step.result.outcome === 'cancelled' ? 'cancelled' : 'completed',
        result: step.result,
      });
    case 'stale':
      return ended(record, { status: 'stale', message: `It did not run, because ${step.cause}. Send it again.` });
    case 'interrupt':
      if (record.stage === 'stopping') return ended(record, { status: 'cancelled' });
      return ended(record, { status: 'interrupted', message: `${step.cause}. It will not be repeated.` });
    case 'cancel':
      if (record.stage === 'running') return { ...record, stage: 'stopping' };
      return ended(record, { status: 'cancelled', message: 'It was cancelled before it ran.' });
    case 'expire': {
      const cause =
        record.stage === 'pending' ? 'Nobody decided in time' : 'It was approved, but could not start in time';
      return ended(record, { status: 'expired', message: `${cause}, so it did not run. Treat that as a refusal.` });
    }
  }
}

function decided(record: OpenRecord, { decision, deadline, grant }: Decide): ExecutionRecord {
  if (!decision.approved) {
    const message = `Rejected by ${decision.by}${decision.comment ? `: ${decision.comment}` : '.'}`;
    return ended(record, { status: 'rejected', decision, message });
  }
  const status = record.approval.runs === 'by-caller' ? 'pending' : 'running';
  return { ...record, stage: 'accepted', deadline, grant, approval: { ...record.approval, status, decision } };
}

function ended({ approval, sessionKey }: OpenRecord, ending: Partial<Approval>): EndedRecord {
  return { stage: 'ended', approval: { ...approval, ...ending }, sessionKey };
}
