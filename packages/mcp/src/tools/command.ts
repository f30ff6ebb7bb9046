import type { EvaluateRequest } from '@shellgate/protocol';
import * as z from 'zod';
import { assertListed } from '../compatibility/allow-list.ts';
import { commandFrom } from '../compatibility/pipeline.ts';
import type { ShellServerSettings } from '../compatibility/settings.ts';

/** What the tools that take a command have in common. */
export const CommandInput = z.object({
  command: z
    .union([z.string(), z.array(z.string())])
    .describe('A command line, or its words as an array, where "|", "<", ">" and ">>" may stand as words of their own'),
  intent: z.string().optional().describe('What it is for, in one sentence. An approver reads this'),
  directory: z.string().optional().describe('Where to run it; by default the workspace'),
  session: z.string().optional().describe('Commands with the same name here share a folder and exported variables'),
});

export function requestFrom(input: z.infer<typeof CommandInput>, settings: ShellServerSettings): EvaluateRequest {
  const { command, programs } = commandFrom(input.command);
  if (settings.allowList) assertListed(command, programs, settings.allowList);
  const { intent, session, directory } = input;
  return { command, intent, sessionId: session || undefined, context: { cwd: directory || undefined } };
}
