import * as z from 'zod';
import { PathText, RequestContext } from './context.ts';
import {
  commandFault,
  MAX_BACKGROUND_SECONDS,
  MAX_BATCH_SIZE,
  MAX_INTENT_LENGTH,
  MAX_STDIN_BYTES,
  MAX_TIMEOUT_SECONDS,
} from './limits.ts';
import { Report } from './report.ts';

export const Command = z
  .union([z.string(), z.array(z.string())], { error: 'must be a string, or an array of strings' })
  .check(({ value, issues }) => {
    const message = commandFault(value);
    if (message) issues.push({ code: 'custom', message, input: value });
  })
  .describe('A string for a shell, or an argv array that runs without one');
export type Command = z.infer<typeof Command>;

export const Variables = z.record(
  z.string().regex(/^[A-Za-z_]\w*$/, 'is not a variable name'),
  z.string().refine((value) => !value.includes('\0'), 'contains a NUL byte'),
);

const CommandRequest = z.strictObject({
  command: Command,
  intent: z.string().max(MAX_INTENT_LENGTH).optional().describe('What the agent says the command is for'),
  sessionId: z.string().min(1).max(200).optional(),
  context: RequestContext.optional(),
  env: Variables.optional().describe('Variables that the command is given'),
});

/** For a command that its caller runs. It may report what the gate cannot see of the caller's workspace. */
export const EvaluateRequest = CommandRequest.extend(Report.shape);
export type EvaluateRequest = z.infer<typeof EvaluateRequest>;

export const BatchRequest = z.strictObject({ requests: z.array(EvaluateRequest).min(1).max(MAX_BATCH_SIZE) });
export type BatchRequest = z.infer<typeof BatchRequest>;

/** What a run needs beyond its effects. Each entry is judged like any other effect. */
export const Needs = z.strictObject({
  network: z.boolean().optional(),
  read: z.array(PathText).max(64).optional(),
  write: z.array(PathText).max(64).optional(),
  secrets: z
    .array(PathText)
    .max(64)
    .optional()
    .describe("Secret files for the project's code to use. Output stays redacted"),
  ports: z.array(z.number().int().min(1).max(65_535)).max(64).optional().describe("Ports on the host's loopback"),
});
export type Needs = z.infer<typeof Needs>;

const PreviewKey = z.string().min(1).max(255);

export const ExecuteRequest = CommandRequest.extend({
  stdin: z.string().max(MAX_STDIN_BYTES).optional(),
  timeoutSeconds: z
    .number()
    .min(1)
    .max(MAX_BACKGROUND_SECONDS)
    .optional()
    .describe(`At most ${MAX_TIMEOUT_SECONDS}, unless it runs in the background`),
  background: z.boolean().optional().describe('Answer as soon as the command has started or is queued'),
  needs: Needs.optional(),
  previewKey: PreviewKey.optional().describe('A person agreed to this preview, so nothing worse may be approved'),
});
export type ExecuteRequest = z.infer<typeof ExecuteRequest>;

export const PreviewRequest = ExecuteRequest.extend({ previewKey: PreviewKey.describe('A name for this preview') });
export type PreviewRequest = z.infer<typeof PreviewRequest>;
