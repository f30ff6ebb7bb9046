import * as z from 'zod';
import { CallerName, ProfileName } from './settings/rules.ts';

export const Role = z.enum(['agent', 'self-approve', 'approver']);
export type Role = z.infer<typeof Role>;

/** Whoever holds a token. */
export const Caller = z.strictObject({
  name: CallerName,
  role: Role,
  profile: ProfileName.optional(),
  workspaces: z.array(z.string()).optional().describe('A subset of the configured ones'),
  requestsPerMinute: z.number().int().positive().optional(),
});
export type Caller = z.infer<typeof Caller>;
