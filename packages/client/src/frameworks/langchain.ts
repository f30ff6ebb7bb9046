import { type StructuredToolInterface, type ToolRunnableConfig, tool } from '@langchain/core/tools';
import type { Execution, GateApi } from '@shellgate/protocol';
import { INPUT_SCHEMA, type ShellInput } from '../shell/definition.ts';
import type { UserAnswer } from '../shell/settle.ts';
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
export interface ApprovalAnswer extends UserAnswer {
  readonly id: string;
}

const ANSWERS_KEPT = 1000;
const recentAnswers: { step: string; answer: ApprovalAnswer | null }[] = [];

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
        ask: pauses
          ? (pending) => askByInterrupt(configurable?.checkpoint_ns, input as ShellInput, pending)
          : undefined,
      }),
    { name: shell.name, description: shell.description, schema: INPUT_SCHEMA, verboseParsingErrors: true },
  );
}

/**
 * LangGraph hands a step's answers to its calls in the order that they ask, so a call may get another's. Each puts what
 * it gets into `recentAnswers`, and takes only the answer that names its own request.
 */
async function askByInterrupt(step: string, { command, intent }: ShellInput, pending: Execution): Promise<UserAnswer> {
  const { interrupt } = await import('@langchain/langgraph');
  const request: ApprovalRequest = { id: pending.id, command, intent, reason: pending.evaluation.reason };
  for (;;) {
    const own = recentAnswers.find((given) => given.step === step && given.answer?.id === request.id);
    if (own?.answer) return own.answer;
    recentAnswers.push({ step, answer: interrupt<ApprovalRequest, ApprovalAnswer | null>(request) });
    if (recentAnswers.length > ANSWERS_KEPT) recentAnswers.shift();
  }
}
