import * as z from 'zod';
import { parseRedisUrl, REDIS_URL_FORMS } from '../redis-url.ts';
import { CallerName } from './rules.ts';

const YEAR_IN_SECONDS = 365 * 86_400;

export const StoreSettings = z.strictObject({
  kind: z
    .string()
    .regex(/^[a-z\d-]+$/, 'must be the name of a store, such as embedded or redis')
    .default('embedded')
    .describe('`embedded`, or `redis` to share approvals among replicas'),
  url: z.string().min(1).optional().describe('Where the store is. For `redis`, it is `redisUrl` by default'),
  key: z.string().min(20).optional().describe('Signs what is kept in a shared store'),
  redisUrl: z
    .string()
    .refine(parseRedisUrl, `must be ${REDIS_URL_FORMS}`)
    .optional()
    .describe("Holds the model's cached verdicts"),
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

export const SlackSettings = z.strictObject({
  channel: z.string().min(1).optional().describe('Where requests are posted with Approve and Reject buttons'),
  approvers: z
    .record(z.string().regex(/^[UW][A-Z\d]+$/), CallerName, {
      error: ({ code }) => (code === 'invalid_key' ? "is not a member's id, such as U012AB3CD" : undefined),
    })
    .default({})
    .describe("By Slack member id, the name of that person's approver token"),
  botToken: z.string().startsWith('xoxb-', 'must be a bot token, which starts with xoxb-').optional(),
  appToken: z.string().startsWith('xapp-', 'must be an app-level token, which starts with xapp-').optional(),
  apiUrl: z.url({ protocol: /^https?$/ }).default('https://slack.com/api/'),
});
export type SlackSettings = z.infer<typeof SlackSettings>;

export const AuditSettings = z.strictObject({
  retentionDays: z.number().positive().max(36_500).default(90),
});

export const TokenSettings = z.strictObject({
  agent: z.string().min(1).optional(),
  approver: z.string().min(1).optional(),
});
