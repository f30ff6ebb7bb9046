import { Checkpoint, PathText, Restored } from '@shellgate/protocol';
import { z } from 'zod';
import { json } from '../http/answers.ts';
import { type Route, route } from '../http/route.ts';

const CheckpointRequest = z.strictObject({ name: z.string().min(1).max(200), workspace: PathText.optional() });
const RestoreRequest = z.strictObject({ force: z.boolean().optional().describe('Overwrite later edits (approver)') });

export const checkpointRoutes: readonly Route[] = [
  route({
    name: 'undo',
    method: 'POST',
    path: '/executions/:id/undo',
    summary: 'Restores the files that an execution changed',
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
    summary: 'Lists checkpoints',
    answer: json(z.array(Checkpoint)),
    handle: ({ api }) => api.listCheckpoints(),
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
