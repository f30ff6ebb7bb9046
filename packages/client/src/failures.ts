import type { ErrorDetails, ErrorKind } from '@shellgate/protocol';
import { ERROR_STATUS, GateError } from '@shellgate/protocol/plain';

interface HttpProblem extends Pick<ErrorDetails, 'missing'> {
  readonly status: number;
  readonly detail: string;
  readonly field?: string;
  readonly retryAfterSeconds?: number;
}

const KINDS = Object.keys(ERROR_STATUS) as ErrorKind[];

export function errorFromProblem({ status, detail, field, retryAfterSeconds, missing }: HttpProblem): GateError {
  const kind = KINDS.find((candidate) => ERROR_STATUS[candidate] === status) ?? 'unavailable';
  return new GateError(kind, detail, { field, retryAfterSeconds, missing });
}

/** Wraps a failure of the network. A refusal by the gate passes through. */
export function unavailable(what: string, cause?: unknown): GateError {
  if (cause instanceof GateError) return cause;
  const root = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
  return new GateError('unavailable', root instanceof Error ? `${what}: ${root.message}` : what, { cause });
}
