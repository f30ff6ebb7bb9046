import type { Execution, GateApi } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/errors';

export interface Answer {
  readonly approved: boolean;
  /** The model reads it after a rejection. */
  readonly comment?: string;
}

/** Gets a person's answer through the application's own screen. */
export type Ask = (pending: Execution) => Answer | Promise<Answer>;

export interface Waiting {
  /** Without it, the gate's approvers decide. */
  readonly ask?: Ask;
  /** Told when a command starts to wait for the gate's approvers. */
  readonly onPending?: (pending: Execution) => unknown;
  readonly signal?: AbortSignal;
}

/** Sees an execution through to its end. One that nobody waits for any longer is withdrawn, or stopped. */
export async function settle(gate: GateApi, execution: Execution, waiting: Waiting): Promise<Execution> {
  const { id, status, decision } = execution;
  const { ask, onPending, signal } = waiting;
  if (status !== 'pending' && status !== 'running') return execution;
  try {
    signal?.throwIfAborted();
    if (status === 'pending' && !decision) {
      if (ask) await decide(gate, id, await ask(execution), signal);
      else await onPending?.(execution);
    }
    return await gate.wait(id, { signal });
  } catch (error) {
    // Anything else may be a framework that pauses by throwing, and will come back to this execution.
    if (signal?.aborted || error instanceof GateError) await Promise.allSettled([gate.cancel(id)]);
    throw error;
  }
}

async function decide(gate: GateApi, id: string, { approved, comment }: Answer, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  try {
    await (approved === true ? gate.approve(id, { comment }) : gate.reject(id, { comment }));
  } catch (error) {
    if (!(error instanceof GateError)) throw error;
    if (error.kind === 'forbidden') {
      throw new GateError('forbidden', 'The application needs a self-approve token to decide on its own commands');
    }
    // After a conflict, the execution tells who was quicker.
    if (error.kind !== 'conflict') throw error;
  }
}
