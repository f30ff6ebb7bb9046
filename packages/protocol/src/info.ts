import * as z from 'zod';
import { Platform } from './context.ts';
import { SandboxStatus } from './result.ts';
import { ProfileName } from './settings/rules.ts';

export const GateInfo = z.object({
  version: z.string(),
  platform: Platform,
  workspaces: z.array(z.string()),
  profile: ProfileName,
  policyVersion: z.string(),
  sandbox: SandboxStatus,
  model: z.string().nullable(),
  cache: z.string().describe("The store that holds the model's verdicts"),
  store: z.string().describe('Such as `embedded` or `redis`'),
  webhook: z.boolean(),
  runsAsRoot: z.boolean(),
});
export type GateInfo = z.infer<typeof GateInfo>;
