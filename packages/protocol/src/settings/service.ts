import { z } from 'zod';

const YEAR_IN_SECONDS = 365 * 86_400;

export const StoreSettings = z.strictObject({
  kind: z.enum(['embedded', 'redis']).default('embedded').describe('`redis` shares approvals among replicas'),
  redisUrl: z.url({ protocol: /^rediss?$/ }).optional(),
});

export const ApprovalSettings = z.strictObject({
  expirySeconds: z.number().positive().max(YEAR_IN_SECONDS).default(900),
  maxOpen: z.number().int().positive().default(5000).describe('Past this many open executions, nobody more is asked'),
  pauseAfterRefusals: z.number().int().positive().default(10).describe('This many in a row pause a session'),
  historyDays: z.number().positive().max(365).default(7).describe('How long an ended execution is kept, with output'),
});

export const WebhookSettings = z.strictObject({
  url: z
    .url({ protocol: /^https?$/ })
    .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'must not hold a user name or password')
    .optional(),
  secret: z
    .string()
    .refine(
      (secret) => /^(whsec_)?[A-Za-z0-9+/]{2,}={0,2}$/.test(secret) && secret.replace('whsec_', '').length % 4 === 0,
      'must be whsec_ and then base64, such as the output of `openssl rand -base64 32`',
    )
    .optional(),
  format: z.enum(['standard', 'slack']).optional().describe('By default, `slack` for hooks.slack.com'),
});
export type WebhookSettings = z.infer<typeof WebhookSettings>;

export const AuditSettings = z.strictObject({
  retentionDays: z.number().positive().max(36_500).default(90),
});

export const TokenSettings = z.strictObject({
  agent: z.string().min(1).optional(),
  approver: z.string().min(1).optional(),
});
