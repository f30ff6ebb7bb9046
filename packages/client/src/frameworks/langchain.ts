import { type StructuredToolInterface, type ToolRunnableConfig, tool } from '@langchain/core/tools';
import type { Execution, GateApi } from '@shellgate/protocol';
import { INPUT_SCHEMA, type ShellInput } from '../shell/definition.ts';
import type { Answer } from '../shell/settle.ts';
import { createShell, type FrameworkOptions } from '../shell/shell.ts';

export type ShellToolOptions = FrameworkOptions;

/** The value of the interrupt with which a YELLOW command pauses the graph. */
export interface ApprovalRequest {
  readonly id: string;
  readonly command: string;
  readonly intent: string | undefined;
  readonly reason: string;
}

/** What to resume with. `id` is the request's. */
export interface ApprovalAnswer extends Answer {
  readonly id: string;
}

/** A shell tool for LangChain and LangGraph. The thread is its session. */
export function shellTool(gate: GateApi, options: ShellToolOptions = {}): StructuredToolInterface {
  const shell = createShell(gate, options);
  const pauses = options.approvals === 'framework';
  return tool(
    (input, { toolCall, configurable, signal }: ToolRunnableConfig) =>
      shell.run({
        // The namespace names the graph's step, which tells apart calls that a model gave the same id.
        id: toolCall?.id && `${toolCall.id}/${configurable?.checkpoint_ns}`,
        input,
        conversation: configurable?.thread_id?.toString(),
        signal,
        ask: pauses ? (pending) => askByInterrupt(input as ShellInput, pending) : undefined,
      }),
    { name: shell.name, description: shell.description, schema: INPUT_SCHEMA },
  );
}

async function askByInterrupt({ command, intent }: ShellInput, { id, evaluation }: Execution): Promise<Answer> {
  const { interrupt } = await import('@langchain/langgraph');
  const request: ApprovalRequest = { id, command, intent, reason: evaluation.reason };
  // LangGraph hands out a node's answers by order, so one may be meant for another command.
  for (;;) {
    const answer = interrupt<ApprovalRequest, ApprovalAnswer | null>(request);
    if (answer?.id === id) return answer;
  }
}
