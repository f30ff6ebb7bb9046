import { type Tool, tool } from '@openai/agents';
import type { GateApi } from '@shellgate/protocol';
import { INPUT_SCHEMA } from '../shell/definition.ts';
import { assertResumable, createShell, type FrameworkOptions } from '../shell/shell.ts';

export type ShellToolOptions = FrameworkOptions;

/** A shell tool for the OpenAI Agents SDK. It is a function tool, so it works with every model and carries an intent. */
export function shellTool<Context = unknown>(gate: GateApi, options: ShellToolOptions = {}): Tool<Context> {
  assertResumable(options);
  const shell = createShell(gate, options);
  const pauses = options.approvals === 'framework';
  const parameters = { ...INPUT_SCHEMA, additionalProperties: true as const };
  const gated = tool<typeof parameters, Context>({
    name: shell.name,
    description: shell.description,
    parameters,
    strict: false,
    needsApproval: async (_run, input) => pauses && shell.needsApproval(input),
    execute(input, run, { toolCall, signal } = {}): Promise<string> {
      const id = toolCall?.callId;
      const approved = pauses && id !== undefined && run?.isToolApproved({ toolName: gated.name, callId: id });
      return shell.run({ id, input, signal, ask: approved ? () => ({ approved }) : undefined });
    },
  });
  return gated;
}
