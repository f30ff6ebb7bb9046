import type { ExecutionEvent, GateError } from '@shellgate/protocol';
import { type Actor, seesExecution } from '../callers/actor.ts';
import { Wakeup } from '../support/wakeup.ts';
import type { Executions } from './executions.ts';
import { noSuchExecution } from './ledger.ts';
import { type ExecutionRecord, executionOf } from './record.ts';
import type { RunAttempt } from './run.ts';

export interface WaitLimit {
  readonly signal?: AbortSignal;
  /** Without it, there is no limit. */
  readonly ms?: number;
}

/** In case a change on another replica goes unannounced. */
const RECHECK_MS = 1000;

/** Another caller's execution is treated as missing, so that its id tells nothing. */
export async function recordFor({ ledger, runs }: Executions, actor: Actor, id: string): Promise<ExecutionRecord> {
  const record = runs.get(id)?.unsaved ?? (await ledger.find(id));
  if (record && seesExecution(actor, { caller: record.approval.caller, cwd: record.approval.context.cwd }))
    return record;
  throw noSuchExecution();
}

/** The record once it has ended, once `isEnough`, or when the wait is over. */
export async function waitFor(
  executions: Executions,
  first: ExecutionRecord,
  waitLimit: WaitLimit,
  isEnough?: (record: ExecutionRecord) => boolean,
): Promise<ExecutionRecord> {
  let record = first;
  for await (record of watch(executions, first, waitLimit)) if (isEnough?.(record)) break;
  return record;
}

export async function* stream(
  executions: Executions,
  first: ExecutionRecord,
  signal?: AbortSignal,
): AsyncGenerator<ExecutionEvent> {
  let status: string | undefined;
  let wasLive = false;
  for await (const record of watch(executions, first, { signal })) {
    const execution = executionOf(record);
    // The run is over, or is on another replica: its result has the output.
    for (const name of wasLive ? [] : (['stdout', 'stderr'] as const)) {
      if (execution.result?.[name]) yield { type: 'output', stream: name, text: execution.result[name] };
    }
    const run: RunAttempt | undefined =
      record.stage === 'running' && !wasLive ? executions.runs.get(execution.id) : undefined;
    if (execution.status !== status) yield { type: 'status', execution };
    status = execution.status;
    for await (const chunk of run?.output.read(signal) ?? []) yield { type: 'output', ...chunk };
    wasLive ||= run !== undefined;
  }
}

/** The record now and whenever it may have changed, until it has ended. It waits through an outage of the store. */
async function* watch(
  { ledger, runs, resources }: Executions,
  first: ExecutionRecord,
  { signal, ms = Number.POSITIVE_INFINITY }: WaitLimit,
): AsyncGenerator<ExecutionRecord> {
  const { id } = first.approval;
  const deadline = Date.now() + ms;
  const wakeup = new Wakeup();
  let record = first;
  const keepLast = (error: GateError) =>
    error.kind === 'unavailable' && !resources.isClosing ? record : Promise.reject(error);
  const stopListening = ledger.announcer.listen(id, wakeup.ring);
  // It may have changed since `first` was read.
  wakeup.ring();
  try {
    yield record;
    while (record.stage !== 'ended' && Date.now() < deadline) {
      await wakeup.wait(Math.min(RECHECK_MS, deadline - Date.now()), signal);
      record =
        runs.get(id)?.unsaved ?? (await ledger.find(id).catch(keepLast)) ?? (runs.get(id) ? record : lost(record));
      yield record;
    }
  } finally {
    stopListening();
  }
}

/** A store that fails over can forget what it was last given. */
function lost({ approval, sessionKey }: ExecutionRecord): ExecutionRecord {
  const message = 'The store has lost this request. Check whether it ran before you send it again.';
  return { stage: 'ended', approval: { ...approval, status: 'interrupted', message }, sessionKey };
}
