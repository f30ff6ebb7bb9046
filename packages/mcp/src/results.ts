import type { CallToolResult } from '@modelcontextprotocol/server';
import { executionText } from '@shellgate/client/internal';
import type { Execution, RunResult } from '@shellgate/protocol';

/** As in mcp-shell-server, stdout and stderr are a block each. A further block says whatever else must be known. */
export function executionResult(execution: Execution): CallToolResult {
  const { id, status, evaluation, result } = execution;
  const { verdict, code, reason, suggestion } = evaluation;
  const note = noteOn(execution);
  const blocks = [result?.stdout, result?.stderr, note].flatMap((text) =>
    text ? { type: 'text' as const, text } : [],
  );
  const { outcome, exitCode, stdout, stderr, truncated } = result ?? {};
  const run = { outcome, exitCode, stdout, stderr, truncated };
  return {
    content: blocks,
    structuredContent: { id, status, verdict, code, reason, suggestion, ...run, note: note || undefined },
    isError: status !== 'pending' && status !== 'running' && outcome !== 'exited',
  };
}

export function dataResult(data: Record<string, unknown>): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: data };
}

function noteOn(execution: Execution): string {
  const { id, status, evaluation, result } = execution;
  const wait = `Call shell_wait with the id ${id}, and do not send the command again.`;
  if (status === 'running') return `It is running. ${wait}`;
  if (status === 'pending') {
    const how =
      'Tell the user, who can decide on the approval page of `shellgate serve`, or with `shellgate approvals`.';
    return `Not run yet (pending): it needs a person's approval. ${evaluation.reason}\n${how} ${wait}`;
  }
  if (!result) return executionText(execution);
  // The output has its own blocks, and this tool names its time limit otherwise.
  const ending = executionText({ ...execution, result: { ...result, stdout: '', stderr: '' } });
  const changed = result.checkpoint?.total;
  return [
    !isPlainSuccess(result) && ending.replace('timeoutSeconds', 'timeout'),
    changed && `Changes: ${changed}. shell_undo takes them back with the id ${id}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function isPlainSuccess({ outcome, exitCode, truncated, hint, ports, checkpoint }: RunResult): boolean {
  return outcome === 'exited' && exitCode === 0 && !truncated && !hint && !ports && !checkpoint?.destroyed;
}
