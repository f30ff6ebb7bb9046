import { BatchRequest, CachedVerdict, EvaluateRequest, Verdict } from '@shellgate/protocol';
import * as z from 'zod';
import { json } from '../http/answers.ts';
import { MIB } from '../http/body.ts';
import { type Route, route } from '../http/route.ts';

export const GatherQuery = z.object({
  gather: z
    .stringbool()
    .optional()
    .describe("Answer 428, and name them, if facts of the caller's workspace are lacking"),
});

// The gate checks each request that it is handed, and these routes are too busy to do so twice.
export const verdictRoutes: readonly Route[] = [
  route({
    name: 'evaluate',
    method: 'POST',
    path: '/evaluate',
    summary: 'Judges a command. Runs nothing and asks nobody',
    quiet: true,
    body: { schema: z.unknown(), documented: EvaluateRequest },
    query: GatherQuery,
    answer: json(Verdict),
    handle: ({ api, body, query }) => api.evaluate(body as EvaluateRequest, query),
  }),
  route({
    name: 'evaluateBatch',
    method: 'POST',
    path: '/evaluate/batch',
    summary: 'Judges several commands, and answers in the same order',
    quiet: true,
    body: { schema: z.strictObject({ requests: z.unknown() }), documented: BatchRequest, maxBytes: 8 * MIB },
    query: GatherQuery,
    answer: json(z.object({ verdicts: z.array(Verdict) })),
    handle: async ({ api, body, query }) => ({
      verdicts: await api.evaluateBatch(body.requests as EvaluateRequest[], query),
    }),
  }),
  route({
    name: 'listCachedVerdicts',
    method: 'GET',
    path: '/cache',
    summary: "Lists the model's cached verdicts (approver)",
    answer: json(z.array(CachedVerdict)),
    handle: ({ api }) => api.listCachedVerdicts(),
  }),
  route({
    name: 'dropCachedVerdicts',
    method: 'DELETE',
    path: '/cache',
    summary: 'Drops one cached verdict, or all of them (approver)',
    query: z.strictObject({ key: z.string().min(1).optional() }),
    answer: json(z.object({ dropped: z.number().int() })),
    handle: async ({ api, query }) => ({ dropped: await api.dropCachedVerdicts(query.key) }),
  }),
];
