import { ExecuteRequest, Execution, type ExecutionEvent, PreviewRequest, Verdict } from '@shellgate/protocol';
import { MAX_TIMEOUT_SECONDS } from '@shellgate/protocol/plain';
import * as z from 'zod';
import { json, type ResponseFormat, submission } from '../http/answers.ts';
import { MIB } from '../http/body.ts';
import { sendEvents } from '../http/event-stream.ts';
import { type Route, route } from '../http/route.ts';

const Message = z.object({
  event: z.enum(['output', 'status', 'error']),
  data: z.string().describe('As JSON: an ExecutionEvent, or a Problem for `error`'),
});

const events: ResponseFormat<AsyncIterable<ExecutionEvent>> = {
  statuses: { 200: 'Server-sent events' },
  content: { type: 'text/event-stream', schema: Message },
  send: sendEvents,
};

export const executionRoutes: readonly Route[] = [
  route({
    name: 'execute',
    method: 'POST',
    path: '/execute',
    summary: 'Judges a command, then runs it, asks a person or refuses',
    body: { schema: ExecuteRequest, maxBytes: 8 * MIB },
    answer: submission,
    // A dropped connection cancels nothing, so that a retry with the same key finds the run.
    handle: ({ api, body, c }) => api.execute(body, { idempotencyKey: c.req.header('idempotency-key') }),
  }),
  route({
    name: 'preview',
    method: 'POST',
    path: '/execute/preview',
    summary: 'Gives the verdict that `/execute` would, and keeps what it rested on',
    body: { schema: PreviewRequest, maxBytes: 8 * MIB },
    answer: json(Verdict),
    handle: ({ api, body }) => api.preview(body),
  }),
  route({
    name: 'getExecution',
    method: 'GET',
    path: '/executions/:id',
    summary: 'Shows an execution; with `wait`, once it has ended or that many seconds have passed',
    quiet: true,
    query: z.strictObject({ wait: z.coerce.number({ error: 'must be a number of seconds' }).min(0).optional() }),
    answer: json(Execution),
    handle: ({ api, id, query: { wait = 0 }, c }) =>
      api.getExecution(id, { waitSeconds: Math.min(wait, MAX_TIMEOUT_SECONDS), signal: c.req.raw.signal }),
  }),
  route({
    name: 'stream',
    method: 'GET',
    path: '/executions/:id/events',
    summary: 'Streams output and changes of status until the execution has ended',
    answer: events,
    async handle({ api, id, c }) {
      // An unknown id is refused with a status, which is no longer possible once the stream has begun.
      await api.getExecution(id);
      return api.stream(id, { signal: c.req.raw.signal });
    },
  }),
  route({
    name: 'cancel',
    method: 'POST',
    path: '/executions/:id/cancel',
    summary: 'Withdraws a pending execution, or stops a running one',
    answer: json(Execution),
    handle: ({ api, id }) => api.cancel(id),
  }),
];
