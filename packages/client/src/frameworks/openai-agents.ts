import { type RunContext, type Tool, tool } from '@openai/agents';
import type { GateApi } from '@shellgate/protocol';
import { INPUT_SCHEMA } from '../shell/definition.ts';
import { assertResumable, createShell, type FrameworkOptions } from '../shell/shell.ts';

export type ShellToolOptions = FrameworkOptions;

const REUSED = { approved: false, comment: "An earlier tool call had this call's id" };

/** A shell tool for the OpenAI Agents SDK. It is a function tool, so it works with every model and carries an intent. */
export function shellTool<Context = unknown>(gate: GateApi, options: ShellToolOptions = {}): Tool<Context> {
  assertResumable(options);
  const shell = createShell(gate, options);
  const pauses = options.approvals === 'framework';
  const parameters = { ...INPUT_SCHEMA, additionalProperties: true as const };
  // The gate cannot refuse a reused id if the first call never got through to it.
  const usedIds = new WeakMap<object, Set<string>>();
  const isApproved = (run: RunContext, id: string | undefined): boolean =>
    pauses && id !== undefined && run.isToolApproved({ toolName: gated.name, callId: id }) === true;
  const gated = tool<typeof parameters, Context>({
    name: shell.name,
    description: shell.description,
    parameters,
    strict: false,
    needsApproval: async (run, input, id) => isApproved(run, id) || (pauses && shell.needsApproval({ id, input })),
    execute(input, run, { toolCall, signal } = {}): Promise<string> {
      const id = toolCall?.callId;
      if (!run || !id || !isApproved(run, id)) return shell.run({ id, input, signal });
      const used = usedIds.get(run) ?? new Set();
      const answer = used.has(id) ? REUSED : { approved: true };
      usedIds.set(run, used.add(id));
      return shell.run({ id, input, signal, idIsApproved: true, wasPreviewed: true, ask: () => answer });
    },
  });
  return gated;
}
