import * as z from 'zod';
import { PathText } from './context.ts';

export const FileChange = z.object({ path: z.string(), change: z.enum(['added', 'modified', 'deleted']) });
export type FileChange = z.infer<typeof FileChange>;

export const ChangeSummary = z.object({
  changes: z.array(FileChange).describe('The first 1,000 files'),
  git: z.array(FileChange).optional().describe("Git's state, such as `refs/heads/main`, `HEAD` or `index`"),
  total: z.number().optional().describe('How many changes there are, listed or not'),
});
export type ChangeSummary = z.infer<typeof ChangeSummary>;

export const Destruction = z.object({
  kind: z.enum(['database', 'uncommitted', 'repository']),
  message: z.string(),
  paths: z.array(z.string()).describe('The first few'),
});
export type Destruction = z.infer<typeof Destruction>;

const destroyed = z.array(Destruction).optional().describe('What unseen code did that the gate would have asked about');

export const RunCheckpoint = z.object({
  id: z.string(),
  ...ChangeSummary.shape,
  notCovered: z.array(z.string()),
  unsure: z.array(z.string()).optional().describe('Changes that somebody else may have made. Undo wants `confirm`'),
  destroyed,
});
export type RunCheckpoint = z.infer<typeof RunCheckpoint>;

export const Undo = z.object({
  by: z.string(),
  at: z.iso.datetime(),
  total: z.number().describe('How many changes it took back'),
  checkpointId: z.string().describe('Restore it to take the undo back'),
});
export type Undo = z.infer<typeof Undo>;

export const Checkpoint = z.object({
  id: z.string(),
  workspace: z.string(),
  kind: z.enum(['run', 'background', 'named', 'undo']).describe('background: covers what a run left running'),
  name: z.string().optional(),
  createdAt: z.iso.datetime(),
  caller: z.string().optional(),
  session: z.string().optional(),
  execution: z.string().optional(),
  command: z.string().optional(),
  open: z.boolean().optional().describe('The run, or the undo, has not ended'),
  total: ChangeSummary.shape.total,
  notCovered: z.array(z.string()),
  destroyed,
  undone: Undo.optional(),
});
export type Checkpoint = z.infer<typeof Checkpoint>;

export const CheckpointRequest = z.strictObject({ name: z.string().min(1).max(200), workspace: PathText.optional() });

export const PurgeRequest = z.strictObject({ workspace: PathText.optional().describe('By default, all') });
export type PurgeRequest = z.infer<typeof PurgeRequest>;

export const CheckpointQuery = PurgeRequest.extend({
  limit: z.number().int().positive().max(10_000).optional().describe('500 by default'),
  cursor: z.string().optional().describe('The last id of the page before'),
});
export type CheckpointQuery = z.infer<typeof CheckpointQuery>;

export const RestoreRequest = z.strictObject({
  force: z.boolean().optional().describe('Overwrite later edits and commits (approver)'),
  confirm: z.boolean().optional().describe('Also take back the changes that somebody else may have made'),
  keep: z.array(z.string().min(1).max(4096)).max(1000).optional().describe('Files or folders to leave as they are'),
  since: z.boolean().optional().describe('Also undo every later run'),
});
export type RestoreRequest = z.infer<typeof RestoreRequest>;

export const Restored = ChangeSummary.extend({
  checkpointId: z.string().describe('The state just before this undo: restore it to take the undo back'),
  notCovered: z.array(z.string()),
});
export type Restored = z.infer<typeof Restored>;

export const FileDiff = FileChange.extend({
  patch: z.string().optional().describe('Hunks of a unified diff, with secrets redacted'),
  omitted: z.enum(['secret', 'binary', 'too large']).optional().describe('Why there is no patch'),
});
export type FileDiff = z.infer<typeof FileDiff>;

export const CheckpointDiff = ChangeSummary.omit({ changes: true }).extend({ files: z.array(FileDiff) });
export type CheckpointDiff = z.infer<typeof CheckpointDiff>;
