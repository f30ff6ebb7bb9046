import * as z from 'zod';
import { RunCheckpoint } from './checkpoints.ts';
import { Context } from './context.ts';
import { RecordedDestination } from './destination.ts';
import { ExecutionStatus } from './execution.ts';
import { ModelUsage } from './model.ts';
import { Reported } from './report.ts';
import { Command, Needs } from './requests.ts';
import { RunResult } from './result.ts';
import { Colour, Tier } from './verdict.ts';

/** The request that a record is about. Its verdict, decision, start and outcome share one `id`. */
const about = { id: z.string(), caller: z.string(), sessionId: z.string().optional(), command: Command };

/** What the gate reports to the audit log. Secrets are redacted, and there is never any output. */
export const AuditEntry = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('verdict'),
    ...about,
    via: z.string().describe('`evaluate`, `execute`, `approval` or `hook`'),
    intent: z.string().optional(),
    context: Context,
    needs: Needs.optional(),
    verdict: Colour,
    code: z.string(),
    reason: z.string(),
    tier: Tier,
    destinations: z.array(RecordedDestination).optional(),
    reported: Reported.optional(),
    policyVersion: z.string(),
    model: z.string().optional(),
    usage: ModelUsage.optional(),
  }),
  z.object({
    type: z.literal('decision'),
    ...about,
    approved: z.boolean(),
    by: z.string(),
    selfApproved: z.boolean(),
    comment: z.string().optional(),
    grant: z.object({ id: z.string(), covers: z.array(z.string()), expiresAt: z.iso.datetime().optional() }).optional(),
  }),
  z.object({
    type: z.literal('start'),
    ...about,
    cwd: z.string(),
    runs: z.enum(['confined', 'unconfined', 'by-caller']),
    policyVersion: z.string(),
    approvedBy: z.string().optional(),
    limits: z.object({ timeoutSeconds: z.number(), outputLimitBytes: z.number() }).optional(),
  }),
  z.object({
    type: z.literal('outcome'),
    ...about,
    status: ExecutionStatus,
    message: z.string().optional(),
    result: RunResult.omit({ stdout: true, stderr: true, hint: true, checkpoint: true }).optional(),
    checkpointId: z.string().optional(),
    destroyed: RunCheckpoint.shape.destroyed,
  }),
  z.object({
    type: z.literal('action'),
    action: z.enum([
      'token.created',
      'token.revoked',
      'grant.revoked',
      'session.paused',
      'session.resumed',
      'session.terminated',
      'checkpoint.restored',
      'checkpoint.forced',
      'checkpoints.purged',
      'cache.dropped',
    ]),
    by: z.string(),
    target: z.string(),
  }),
]);
export type AuditEntry = z.infer<typeof AuditEntry>;
export type AuditEntryOf<Type extends AuditEntry['type']> = Extract<AuditEntry, { type: Type }>;

/** A record's place in its hash chain. */
export const AuditLink = z.object({
  v: z.literal(1),
  chain: z.string(),
  seq: z.number(),
  at: z.iso.datetime(),
  prev: z.string().describe("The previous record's hash"),
  hash: z.string().describe('SHA-256 of the line up to `,"hash"`'),
});
export type AuditLink = z.infer<typeof AuditLink>;

/** One line of the audit log. */
export const AuditRecord = z.intersection(AuditLink, AuditEntry);
export type AuditRecord = z.infer<typeof AuditRecord>;
