import { AuditPage, AuditQuery } from '@shellgate/protocol';
import { json } from '../http/answers.ts';
import { type Route, route } from '../http/route.ts';

export const auditRoutes: readonly Route[] = [
  route({
    name: 'searchAudit',
    method: 'GET',
    path: '/audit',
    summary: 'Searches the audit log of every replica, newest first (approver)',
    quiet: true,
    query: AuditQuery,
    blanksAreAbsent: true,
    answer: json(AuditPage),
    handle: ({ api, query, c }) => api.searchAudit(query, { signal: c.req.raw.signal }),
  }),
];
