import { z } from 'zod';
import { ProfileName } from './settings/rules.ts';

export const Role = z.enum(['agent', 'self-approve', 'approver']);
export type Role = z.infer<typeof Role>;

/** Whoever holds a token. */
export const Caller = z.strictObject({
  name: z.string().regex(/^[\w.@-]{1,64}$/, 'must be 1 to 64 letters, digits, or any of . _ @ -'),
  role: Role,
  profile: ProfileName.optional(),
  workspaces: z.array(z.string()).optional().describe('A subset of the configured ones'),
  requestsPerMinute: z.number().int().positive().optional(),
});
export type Caller = z.infer<typeof Caller>;
