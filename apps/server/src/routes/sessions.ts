import { Session } from '@shellgate/protocol';
import * as z from 'zod';
import { json, noContent } from '../http/answers.ts';
import { type Route, route } from '../http/route.ts';

const Owner = z.strictObject({ caller: z.string().min(1).optional().describe('Whose session it is (approver)') });

export const sessionRoutes: readonly Route[] = [
  route({
    name: 'listSessions',
    method: 'GET',
    path: '/sessions',
    summary: 'Lists shell sessions',
    answer: json(z.array(Session)),
    handle: ({ api }) => api.listSessions(),
  }),
  route({
    name: 'terminateSession',
    method: 'DELETE',
    path: '/sessions/:id',
    summary: 'Ends a session and its processes',
    query: Owner,
    answer: noContent,
    handle: ({ api, id, query }) => api.terminateSession(id, query),
  }),
  route({
    name: 'resumeSession',
    method: 'POST',
    path: '/sessions/:id/resume',
    summary: 'Lets a paused session go on (approver)',
    query: Owner,
    answer: noContent,
    handle: ({ api, id, query }) => api.resumeSession(id, query),
  }),
];
