import { Execution, type ExecutionStatus } from '@shellgate/protocol';
import type { Context } from 'hono';
import type { z } from 'zod';

/** How a handler's value becomes a response, and what the OpenAPI document says about that. */
export interface ResponseFormat<Value> {
  readonly statuses: Readonly<Record<number, string>>;
  readonly content?: { readonly type: string; readonly schema: z.ZodType };
  /** The request takes an Idempotency-Key. */
  readonly keyed?: boolean;
  send(value: Value, c: Context): Response;
}

export function json<Schema extends z.ZodType>(schema: Schema): ResponseFormat<z.output<Schema>> {
  return {
    statuses: { 200: 'Success' },
    content: { type: 'application/json', schema },
    send: (value, c) => c.json(value as object),
  };
}

export const noContent: ResponseFormat<void> = { statuses: { 204: 'Done' }, send: (_, c) => c.body(null, 204) };

const SUBMISSION_STATUS = {
  completed: 200,
  approved: 200,
  pending: 202,
  running: 202,
  denied: 403,
  rejected: 403,
  expired: 403,
  stale: 409,
  cancelled: 409,
  interrupted: 409,
} as const satisfies Record<ExecutionStatus, number>;

export const submission: ResponseFormat<Execution> = {
  statuses: {
    200: 'Completed, or approved for the caller to run',
    202: 'Pending or running',
    403: 'Denied, rejected or expired',
    409: 'Stale, cancelled or interrupted',
  },
  content: { type: 'application/json', schema: Execution },
  keyed: true,
  send: (execution, c) =>
    c.json(execution, SUBMISSION_STATUS[execution.status], { location: `/executions/${execution.id}` }),
};
