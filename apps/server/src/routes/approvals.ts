import { Approval, ApproveRequest, EvaluateRequest, Execution, Grant, RejectRequest } from '@shellgate/protocol';
import * as z from 'zod';
import { json, noContent, submission } from '../http/answers.ts';
import { type Route, route } from '../http/route.ts';
import { GatherQuery } from './verdicts.ts';

export const approvalRoutes: readonly Route[] = [
  route({
    name: 'requestApproval',
    method: 'POST',
    path: '/approvals',
    summary: 'Asks a person about a command that the caller will run itself',
    body: { schema: EvaluateRequest },
    query: GatherQuery,
    answer: submission,
    handle: ({ api, body, query, c }) =>
      api.requestApproval(body, { ...query, idempotencyKey: c.req.header('idempotency-key') }),
  }),
  route({
    name: 'listApprovals',
    method: 'GET',
    path: '/approvals',
    summary: 'Lists what waits for a person, or the history, without outputs (approver)',
    quiet: true,
    query: z.strictObject({
      view: z.enum(['pending', 'history']).optional(),
      limit: z.coerce.number({ error: 'must be a number' }).int().min(1).optional(),
      cursor: z.string().optional().describe('The last id of the page before'),
    }),
    answer: json(z.array(Approval)),
    handle: ({ api, query }) => api.listApprovals(query),
  }),
  route({
    name: 'getApproval',
    method: 'GET',
    path: '/approvals/:id',
    summary: 'Shows everything that a decision rests on (approver)',
    answer: json(Approval),
    handle: ({ api, id }) => api.getApproval(id),
  }),
  route({
    name: 'approve',
    method: 'POST',
    path: '/approvals/:id/approve',
    summary: 'Lets a pending command run once (approver)',
    body: { schema: ApproveRequest, optional: true },
    answer: json(Execution),
    handle: ({ api, id, body }) => api.approve(id, body),
  }),
  route({
    name: 'reject',
    method: 'POST',
    path: '/approvals/:id/reject',
    summary: 'Refuses a pending command; the comment goes to the agent (approver)',
    body: { schema: RejectRequest, optional: true },
    answer: json(Execution),
    handle: ({ api, id, body }) => api.reject(id, body),
  }),
  route({
    name: 'listGrants',
    method: 'GET',
    path: '/grants',
    summary: 'Lists what is allowed for a session or for a time (approver)',
    answer: json(z.array(Grant)),
    handle: ({ api }) => api.listGrants(),
  }),
  route({
    name: 'revokeGrant',
    method: 'DELETE',
    path: '/grants/:id',
    summary: 'Ends a grant (approver)',
    answer: noContent,
    handle: ({ api, id }) => api.revokeGrant(id),
  }),
];
