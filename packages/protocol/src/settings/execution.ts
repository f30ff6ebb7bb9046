import * as z from 'zod';
import { PathText } from '../context.ts';
import { MAX_TIMEOUT_SECONDS } from '../limits.ts';

const count = z.number().int().positive();

export const ExecutionSettings = z.strictObject({
  confinement: z.enum(['auto', 'off']).default('auto'),
  timeoutSeconds: z.number().min(1).max(MAX_TIMEOUT_SECONDS).default(60),
  outputLimitBytes: z.number().int().min(1024).default(1_048_576),
  defaultDirectory: z.string().optional().describe('By default, the first workspace'),
  user: z
    .string()
    .min(1)
    .optional()
    .describe("Who runs commands when the service is root; by default the workspace's owner"),
  promptPrefix: z.boolean().default(false).describe('Start the output with `user@host:path $ command`'),
  maxConcurrent: count.default(8),
  maxQueued: z.number().int().nonnegative().default(64),
  maxSessions: count.default(256),
  sessionIdleSeconds: z.number().positive().default(1800),
  passVariables: z.array(z.string().min(1)).default([]).describe("More of the service's variables for commands to see"),
  readable: z.array(PathText).default([]).describe('More folders that every confined command may read'),
  registries: z
    .array(z.url({ protocol: /^https?$/ }))
    .default([])
    .describe('More addresses that installs may reach'),
  limits: z
    .strictObject({
      memoryMiB: count.default(8192),
      processes: count.default(2048),
      fileSizeMiB: count.default(8192),
    })
    .prefault({}),
  checkpoints: z
    .strictObject({
      keep: count.default(200).describe('For each workspace; named ones are counted apart'),
      keepDays: z.number().positive().default(7),
      maxFileMiB: count.default(512).describe('Larger files are not copied, though a link or a clone may keep them'),
      maxTotalMiB: count.default(4096).describe('For each workspace'),
      minFreeMiB: z
        .number()
        .int()
        .nonnegative()
        .optional()
        .describe('Free disk that copies leave. By default 1,024, or a tenth of a small disk'),
    })
    .prefault({}),
});
export type ExecutionSettings = z.infer<typeof ExecutionSettings>;
