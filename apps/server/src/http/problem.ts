import { STATUS_CODES } from 'node:http';
import { ERROR_STATUS, GateError, MissingFacts } from '@shellgate/protocol';
import { createRedactor } from '@shellgate/text';
import * as z from 'zod';

export const PROBLEM_TYPE = 'application/problem+json';

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number().int(),
    code: z.string(),
    detail: z.string(),
    field: z.string().optional().describe('The part of the request at fault'),
    retryAfterSeconds: z.number().optional(),
    missing: z
      .array(MissingFacts.nullable())
      .readonly()
      .optional()
      .describe('With status 428: what each request lacks'),
  })
  .describe('RFC 9457 problem details');
type Refusal = Omit<z.infer<typeof Problem>, 'type' | 'title'>;

/** A message may quote the part of the request that is at fault. */
const { redact } = createRedactor([]);

export function problemFor(error: unknown): Refusal {
  if (!(error instanceof GateError)) {
    return {
      status: 500,
      code: 'internal',
      detail: "Something went wrong inside shellgate. The service's log says what",
    };
  }
  const { kind, message, field, missing, retryAfterSeconds = kind === 'unavailable' ? 1 : undefined } = error;
  return {
    status: ERROR_STATUS[kind],
    code: kind,
    detail: redact(message),
    field: field && redact(field),
    retryAfterSeconds,
    missing,
  };
}

export function sendProblem(problem: Refusal, extraHeaders: Record<string, string> = {}): Response {
  const { status, retryAfterSeconds } = problem;
  const headers: Record<string, string> = { 'content-type': PROBLEM_TYPE, ...extraHeaders };
  if (status === 401) headers['www-authenticate'] = 'Bearer realm="shellgate"';
  if (retryAfterSeconds !== undefined) headers['retry-after'] = String(Math.ceil(retryAfterSeconds));
  const body = { type: 'about:blank', title: STATUS_CODES[status], ...problem };
  return new Response(JSON.stringify(body), { status, headers });
}
