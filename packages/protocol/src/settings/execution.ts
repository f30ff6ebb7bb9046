import { z } from 'zod';
import { MAX_TIMEOUT_SECONDS } from '../limits.ts';

export const ExecutionSettings = z.strictObject({
  confinement: z.enum(['auto', 'off']).default('auto'),
  timeoutSeconds: z.number().min(1).max(MAX_TIMEOUT_SECONDS).default(60),
  outputLimitBytes: z.number().int().min(1024).default(1_048_576),
  defaultDirectory: z.string().optional().describe('By default, the first workspace'),
});
export type ExecutionSettings = z.infer<typeof ExecutionSettings>;
