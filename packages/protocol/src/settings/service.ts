import { z } from 'zod';

export const StoreSettings = z.strictObject({
  kind: z.enum(['embedded', 'redis']).default('embedded'),
  redisUrl: z.url({ protocol: /^rediss?$/ }).optional(),
});

export const ApprovalSettings = z.strictObject({
  expirySeconds: z.number().positive().default(900),
});

export const WebhookSettings = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).optional(),
  secret: z.string().optional(),
});

export const AuditSettings = z.strictObject({
  retentionDays: z.number().positive().default(90),
});

export const TokenSettings = z.strictObject({
  agent: z.string().min(1).optional(),
  approver: z.string().min(1).optional(),
});
