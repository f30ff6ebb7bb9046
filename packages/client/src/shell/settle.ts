import type { Execution, GateApi } from '@shellgate/protocol';
import { abortable, approversOf, GateError } from '@shellgate/protocol/plain';

export interface UserAnswer {
  readonly approved: boolean;
  /** The model reads it after a rejection. */
  readonly comment?: string;
}

/** Gets a person's answer through the application's own screen. */
export type Ask = (pending: Execution) => UserAnswer | Promise<UserAnswer>;

export interface Waiting {
  /** Without it, or where the policy names approvers, the gate's approvers decide. */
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
      // A callback may wait for a person, who knows nothing of the abort.
      if (ask && !approversOf(execution.evaluation))
        await decide(gate, id, await abortable(waiting, async () => ask(execution)));
      else await abortable(waiting, async () => onPending?.(execution));
    }
    return await gate.wait(id, { signal }).catch(outcomeUnknown);
  } catch (error) {
    // LangGraph pauses by throwing, and will come back to this execution.
    const isPause = Object(error).is_bubble_up === true && !signal?.aborted;
    if (!isPause) await Promise.allSettled([gate.cancel(id)]);
    throw error;
  }
}

/** The gate has the command, so a refused wait must not read as "not run". */
function outcomeUnknown(cause: unknown): never {
  throw cause instanceof GateError ? new GateError('unavailable', cause.message, { cause }) : cause;
}

async function decide(gate: GateApi, id: string, { approved, comment }: UserAnswer): Promise<void> {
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
