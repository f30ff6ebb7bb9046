import type { Approval, Execution, RunResult } from '@shellgate/protocol';
import type { StoredGrant } from '../standing/grants.ts';
import { digest } from '../support/digest.ts';
import type { Binding } from './binding.ts';

/** An execution as it is stored. */
export type ExecutionRecord = OpenRecord | EndedRecord;

interface Common {
  /** What people are shown. It is redacted. */
  readonly approval: Approval;
  readonly sessionKey?: string;
}

export interface OpenRecord extends Common {
  /** pending: waits for a person. accepted: approved, and waits for its turn. stopping: told to stop while running. */
  readonly stage: 'pending' | 'accepted' | 'running' | 'stopping';
  /** The gate that judged it or, once it runs, the gate that runs it. */
  readonly holder: string;
  /** When it expires, unless it has started. */
  readonly deadline: number;
  /** Dropped at the end, and with it every secret. */
  readonly binding: Binding;
  /** What the approver also allowed, provided that this command runs. */
  readonly grant?: StoredGrant;
}

export interface EndedRecord extends Common {
  readonly stage: 'ended';
  /** A long output is stored under a key of its own, so that a list need not read it. */
  readonly hasOutputApart?: true;
}

/** The little that is needed to look after an open execution, kept apart so that all can be listed cheaply. */
export interface OpenEntry extends Pick<OpenRecord, 'stage' | 'holder' | 'deadline' | 'sessionKey'> {
  readonly id: string;
  readonly caller: string;
  readonly cwd: string;
  readonly createdAt: string;
  readonly byCaller: boolean;
  /** The same for waiting requests that are identical. */
  readonly fingerprint?: string;
}

export function openEntryOf(record: OpenRecord): OpenEntry {
  const { approval, stage, holder, deadline, sessionKey } = record;
  const { id, caller, context, createdAt, runs } = approval;
  return {
    id,
    caller,
    cwd: context.cwd,
    createdAt,
    byCaller: runs === 'by-caller',
    stage,
    holder,
    deadline,
    sessionKey,
    fingerprint: stage === 'pending' ? fingerprintOf(record) : undefined,
  };
}

/** Covers who asks, what would run, and what it was found to do and to lose. */
export function fingerprintOf({ approval: { caller, runs }, binding }: OpenRecord): string {
  const { env = {}, ...request } = binding.request;
  return digest(caller, runs, request, Object.entries(env).sort(), binding.job, binding.scripts, binding.concerns);
}

export function executionOf({ approval }: ExecutionRecord): Execution {
  const { id, status, message, evaluation, createdAt, expiresAt, decision, result, undone } = approval;
  return { id, status, message, evaluation, createdAt, expiresAt, decision, result, undone };
}

export function withOutput<Record extends ExecutionRecord>(
  record: Record,
  output: Pick<RunResult, 'stdout' | 'stderr'>,
): Record {
  const { approval } = record;
  return approval.result ? { ...record, approval: { ...approval, result: { ...approval.result, ...output } } } : record;
}

export const NO_OUTPUT = { stdout: '', stderr: '' };

export function isOverdue({ stage, deadline }: Pick<OpenRecord, 'stage' | 'deadline'>): boolean {
  return (stage === 'pending' || stage === 'accepted') && deadline <= Date.now();
}
