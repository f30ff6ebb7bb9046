import { BatchRequest, CachedVerdict, EvaluateRequest, Verdict } from '@shellgate/protocol';
import { z } from 'zod';
import { json } from '../http/answers.ts';
import { MIB } from '../http/body.ts';
import { type Route, route } from '../http/route.ts';

export const verdictRoutes: readonly Route[] = [
  route({
    name: 'evaluate',
    method: 'POST',
    path: '/evaluate',
    summary: 'Judges a command. Runs nothing and asks nobody',
    quiet: true,
    body: { schema: EvaluateRequest, compile: true },
    answer: json(Verdict),
    handle: ({ api, body }) => api.evaluate(body),
  }),
  route({
    name: 'evaluateBatch',
    method: 'POST',
    path: '/evaluate/batch',
    summary: 'Judges several commands, and answers in the same order',
    quiet: true,
    body: { schema: BatchRequest, maxBytes: 8 * MIB },
    answer: json(z.object({ verdicts: z.array(Verdict) })),
    handle: async ({ api, body }) => ({ verdicts: await api.evaluateBatch(body.requests) }),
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
