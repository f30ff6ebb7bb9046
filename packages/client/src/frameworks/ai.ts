import type { GateApi } from '@shellgate/protocol';
import { jsonSchema, type ModelMessage, type Tool, tool } from 'ai';
import { INPUT_SCHEMA, type ShellInput } from '../shell/definition.ts';
import { assertResumable, createShell, type FrameworkOptions } from '../shell/shell.ts';

export type ShellToolOptions = Omit<FrameworkOptions, 'name'>;

/** A shell tool for the Vercel AI SDK. */
export function shellTool(gate: GateApi, options: ShellToolOptions = {}): Tool<ShellInput, string> {
  assertResumable(options);
  const shell = createShell(gate, options);
  const pauses = options.approvals === 'framework';
  return tool({
    description: shell.description,
    inputSchema: jsonSchema<ShellInput>(INPUT_SCHEMA),
    // The SDK asks again on resume, and would drop an approved call whose verdict has since changed.
    async needsApproval(input, { toolCallId, messages }) {
      const { id, approved } = historyOf(toolCallId, messages);
      return pauses && (approved || shell.needsApproval({ id, input }));
    },
    execute(input, { toolCallId, messages, abortSignal }) {
      const { id, approved } = historyOf(toolCallId, messages);
      const answer = pauses && approved && { ask: () => ({ approved }), wasPreviewed: true };
      return shell.run({ id, input, signal: abortSignal, ...answer });
    },
  });
}

/** Some models give each turn's call the same id, so only what follows that id's last result concerns this call. */
function historyOf(toolCallId: string, messages: ModelMessage[]): { id: string; approved: boolean } {
  let earlierUses = 0;
  let approvalId: string | undefined;
  let approved = false;
  for (const { content } of messages) {
    for (const part of typeof content === 'string' ? [] : content) {
      if (part.type === 'tool-approval-request' && part.toolCallId === toolCallId) approvalId = part.approvalId;
      if (part.type === 'tool-approval-response' && part.approvalId === approvalId) approved = part.approved;
      if (part.type === 'tool-result' && part.toolCallId === toolCallId) {
        earlierUses += 1;
        approved = false;
      }
    }
  }
  return { id: `${toolCallId}/${earlierUses}`, approved };
}
