import * as z from 'zod';
import { Undo } from './checkpoints.ts';
import { Context } from './context.ts';
import { Command, Needs } from './requests.ts';
import { OutputChunk, PublishedPort, RunResult } from './result.ts';
import { Script, Verdict } from './verdict.ts';

export const ExecutionStatus = z.enum([
  'pending',
  'running',
  'completed',
  'approved',
  'denied',
  'rejected',
  'expired',
  'stale',
  'cancelled',
  'interrupted',
]);
export type ExecutionStatus = z.infer<typeof ExecutionStatus>;

export const Decision = z.object({
  approved: z.boolean(),
  by: z.string(),
  at: z.iso.datetime(),
  comment: z.string().optional(),
  with: z.string().optional().describe('The identical request on which it was taken'),
});
export type Decision = z.infer<typeof Decision>;

export const Execution = z.object({
  id: z.string(),
  status: ExecutionStatus.describe('`approved` ends a request whose caller runs the command itself'),
  message: z.string().optional().describe('Why it did not run, in words that an agent can act on'),
  evaluation: Verdict,
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().optional(),
  decision: Decision.optional(),
  result: RunResult.optional(),
  undone: Undo.optional().describe('Set while its changes stand undone'),
});
export type Execution = z.infer<typeof Execution>;

export const ExecutionEvent = z.discriminatedUnion('type', [
  OutputChunk.extend({ type: z.literal('output') }),
  z.object({ type: z.literal('status'), execution: Execution }),
]);
export type ExecutionEvent = z.infer<typeof ExecutionEvent>;

/** Everything that an approver is shown, with secrets redacted. Spans in findings index `commandText`. */
export const Approval = Execution.extend({
  command: Command,
  commandText: z.string(),
  intent: z.string().optional(),
  caller: z.string(),
  sessionId: z.string().optional(),
  context: Context,
  stdin: z.string().optional(),
  env: z.record(z.string(), z.string()).optional(),
  needs: Needs.optional(),
  scripts: z.array(Script),
  runs: z.enum(['confined', 'unconfined', 'by-caller']),
  undo: z.object({ possible: z.boolean(), notCovered: z.array(z.string()) }),
  mayGrantAlways: z.boolean().optional().describe("It asks only for secrets or ports for one of the project's tasks"),
  url: z.string().optional(),
  identical: z.number().optional().describe('How many other waiting requests a decision settles too'),
});
export type Approval = z.infer<typeof Approval>;

export const RejectRequest = z.strictObject({ comment: z.string().max(4000).optional() });
export type RejectRequest = z.infer<typeof RejectRequest>;

export const ApproveRequest = RejectRequest.extend({
  grant: z
    .union([z.enum(['session', 'always']), z.strictObject({ minutes: z.number().positive().max(1440) })])
    .optional()
    .describe(
      'Also allow the same effects on the same targets, for the session or for a time. `always` gives a task its secrets and ports in this workspace, until revoked',
    ),
});
export type ApproveRequest = z.infer<typeof ApproveRequest>;

export const Grant = z.object({
  id: z.string(),
  caller: z.string(),
  sessionId: z.string().optional(),
  covers: z.array(z.string()).describe('Each effect and its target, in words'),
  by: z.string(),
  execution: z.string().optional().describe('The request on which it was given'),
  command: z.string().optional().describe("That request's command"),
  workspace: z.string().optional().describe('Set for one that lasts until it is revoked'),
  expiresAt: z.iso.datetime().optional(),
});
export type Grant = z.infer<typeof Grant>;

export const Session = z.object({
  id: z.string(),
  caller: z.string(),
  cwd: z.string().optional(),
  ports: z.array(PublishedPort).optional(),
  lastUsedAt: z.iso.datetime(),
  paused: z.boolean(),
});
export type Session = z.infer<typeof Session>;
