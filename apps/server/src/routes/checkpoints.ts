import {
  Checkpoint,
  CheckpointDiff,
  CheckpointQuery,
  CheckpointRequest,
  PurgeRequest,
  Restored,
  RestoreRequest,
} from '@shellgate/protocol';
import * as z from 'zod';
import { json } from '../http/answers.ts';
import { type Route, route } from '../http/route.ts';

export const checkpointRoutes: readonly Route[] = [
  route({
    name: 'undo',
    method: 'POST',
    path: '/executions/:id/undo',
    summary: 'Takes back what an execution changed in the files and in git',
    body: { schema: RestoreRequest, optional: true },
    answer: json(Restored),
    handle: ({ api, id, body }) => api.undo(id, body),
  }),
  route({
    name: 'createCheckpoint',
    method: 'POST',
    path: '/checkpoints',
    summary: 'Takes a named checkpoint of a workspace',
    body: { schema: CheckpointRequest },
    answer: json(Checkpoint),
    handle: ({ api, body }) => api.createCheckpoint(body),
  }),
  route({
    name: 'listCheckpoints',
    method: 'GET',
    path: '/checkpoints',
    summary: 'Lists checkpoints, newest first',
    quiet: true,
    query: CheckpointQuery.extend({ limit: z.coerce.number({ error: 'must be a number' }).int().min(1).optional() }),
    answer: json(z.array(Checkpoint)),
    handle: ({ api, query }) => api.listCheckpoints(query),
  }),
  route({
    name: 'purgeCheckpoints',
    method: 'DELETE',
    path: '/checkpoints',
    summary: 'Deletes checkpoints and every copy of a file (approver)',
    query: PurgeRequest,
    answer: json(z.object({ purged: z.number() })),
    handle: async ({ api, query }) => ({ purged: await api.purgeCheckpoints(query) }),
  }),
  route({
    name: 'diffCheckpoint',
    method: 'GET',
    path: '/checkpoints/:id/diff',
    summary: 'Shows what a run changed, line by line (approver)',
    answer: json(CheckpointDiff),
    handle: ({ api, id }) => api.diffCheckpoint(id),
  }),
  route({
    name: 'restoreCheckpoint',
    method: 'POST',
    path: '/checkpoints/:id/restore',
    summary: 'Brings a workspace back to a checkpoint',
    body: { schema: RestoreRequest, optional: true },
    answer: json(Restored),
    handle: ({ api, id, body }) => api.restoreCheckpoint(id, body),
  }),
];
