import * as z from 'zod';
import { RunCheckpoint } from './checkpoints.ts';
import { Needs } from './requests.ts';

export const PublishedPort = z.object({
  port: z.number().describe('Where a process of the session listens'),
  hostPort: z.number().describe("Where that server appears on the host's loopback"),
  url: z.string(),
});
export type PublishedPort = z.infer<typeof PublishedPort>;

export const RunResult = z.object({
  outcome: z.enum(['exited', 'timed_out', 'output_limit', 'cancelled', 'failed_to_start']),
  exitCode: z.number().nullable(),
  stdout: z.string(),
  stderr: z.string(),
  stdoutBytes: z.number().describe('Before any cut'),
  stderrBytes: z.number(),
  truncated: z.boolean(),
  durationMs: z.number(),
  confined: z.boolean(),
  hint: z
    .object({ message: z.string(), needs: Needs.optional() })
    .optional()
    .describe('Set when the sandbox held a change back, or probably caused a failure: how to go on'),
  ports: z.array(PublishedPort).optional().describe('Where the session listens, as the command ended'),
  checkpoint: RunCheckpoint.optional().describe('Absent when the command could not change the workspace'),
});
export type RunResult = z.infer<typeof RunResult>;

export const OutputChunk = z.object({ stream: z.enum(['stdout', 'stderr']), text: z.string() });
export type OutputChunk = z.infer<typeof OutputChunk>;

export const SandboxStatus = z.object({
  kind: z.enum(['bubblewrap', 'seatbelt', 'none', 'off']).describe('none: no sandbox works. off: switched off'),
  advice: z.string().optional().describe('Why none works, and how to get one'),
});
export type SandboxStatus = z.infer<typeof SandboxStatus>;
