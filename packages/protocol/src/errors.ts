import type { MissingFacts } from './report.ts';

/** Each way a call can be refused, with its HTTP status. */
export const ERROR_STATUS = {
  'invalid-input': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'idempotency-mismatch': 422,
  'facts-needed': 428,
  'rate-limited': 429,
  unavailable: 503,
} as const;

export type ErrorKind = keyof typeof ERROR_STATUS;

export interface ErrorDetails {
  /** The request field or setting at fault. */
  readonly field?: string;
  readonly retryAfterSeconds?: number;
  /** With `facts-needed`: what each of the call's requests lacks. */
  readonly missing?: readonly (MissingFacts | null)[];
  readonly cause?: unknown;
}

/** An expected refusal. Its message is written for the caller; anything else that is thrown is a bug. */
export class GateError extends Error {
  override readonly name = 'GateError';
  readonly kind: ErrorKind;
  readonly field: string | undefined;
  readonly retryAfterSeconds: number | undefined;
  readonly missing: ErrorDetails['missing'];

  constructor(kind: ErrorKind, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.kind = kind;
    this.field = details.field;
    this.retryAfterSeconds = details.retryAfterSeconds;
    this.missing = details.missing;
  }
}

export function invalidInput(field: string, fault: string): GateError {
  return new GateError('invalid-input', `${field}: ${fault}`, { field });
}
