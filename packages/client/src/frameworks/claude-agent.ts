import { resolve } from 'node:path';
import type { CanUseTool, HookJSONOutput, Options, PreToolUseHookInput } from '@anthropic-ai/claude-agent-sdk';
import type { EvaluateRequest, GateApi, Shell } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import { type Ask, settle } from '../shell/settle.ts';
import { type FrameworkOptions, keyOf } from '../shell/shell.ts';
import { executionText, failureText } from '../shell/text.ts';

export type GateHookOptions = Pick<FrameworkOptions, 'approvals' | 'sessionId' | 'onPending'>;

/** The gate expires a request long before this. */
const HOOK_TIMEOUT_SECONDS = 7 * 24 * 3600;

/**
 * Adds the gate to the options of the Claude Agent SDK's `query`. It is a hook, because `canUseTool` never sees a call
 * that a rule or a permission mode allows. The SDK runs the commands itself, outside the gate's sandbox.
 */
export function withGate(gate: GateApi, query: Options = {}, options: GateHookOptions = {}): Options {
  const { approvals, sessionId, onPending } = options;
  const canUseTool = approvals === 'framework' ? query.canUseTool : undefined;
  if (approvals === 'framework' && !canUseTool) {
    throw new GateError('invalid-input', "approvals: 'framework' needs canUseTool", { field: 'canUseTool' });
  }
  const workspace = resolve(query.cwd ?? '.');

  async function judge(call: PreToolUseHookInput, signal: AbortSignal): Promise<HookJSONOutput> {
    const { command, description } = call.tool_input as { command: string; description?: string };
    // Monitor can watch a WebSocket in place of a command.
    if (call.tool_name === 'Monitor' && command === undefined) return {};
    const request: EvaluateRequest = {
      command,
      intent: description,
      sessionId: sessionId ?? call.session_id,
      context: { cwd: call.cwd, workspace, shell: shellOf(call, query) },
    };
    try {
      const asked = await gate.requestApproval(request, { idempotencyKey: keyOf(call.tool_use_id, request) });
      const ask = canUseTool && askThrough(canUseTool, call, signal);
      const execution = await settle(gate, asked, { ask, onPending, signal });
      if (execution.status !== 'approved') return decision('deny', executionText(execution));
      // No sandbox holds code that nobody has read, so the SDK's own permissions keep the last word on it.
      if (execution.evaluation.unseenCode && !execution.decision) return {};
      return decision('allow', execution.evaluation.reason);
    } catch (error) {
      if (error instanceof GateError) return decision('deny', failureText(error));
      throw error;
    }
  }

  return {
    ...query,
    hooks: {
      ...query.hooks,
      PreToolUse: [
        ...(query.hooks?.PreToolUse ?? []),
        {
          matcher: 'Bash|PowerShell|Monitor',
          hooks: [(call, _id, { signal }) => judge(call as PreToolUseHookInput, signal)],
          timeout: HOOK_TIMEOUT_SECONDS,
          onFailure: 'block',
        },
      ],
    },
  };
}

function askThrough(canUseTool: CanUseTool, call: PreToolUseHookInput, signal: AbortSignal): Ask {
  const input = call.tool_input as Record<string, unknown>;
  return async ({ id, evaluation }) => {
    const details = { signal, toolUseID: call.tool_use_id, requestId: id, decisionReason: evaluation.reason };
    const answer = await canUseTool(call.tool_name, { ...input }, details);
    if (answer?.behavior !== 'allow') return { approved: false, comment: answer?.message };
    const { command } = answer.updatedInput ?? input;
    if (command === input.command) return { approved: true };
    // An edit is another command, which needs a verdict of its own.
    throw new GateError('conflict', `The approver wants this command in its place: ${command}`);
  };
}

function shellOf({ tool_name }: PreToolUseHookInput, { env = process.env }: Options): Shell {
  if (tool_name === 'PowerShell') return 'powershell';
  return (env.CLAUDE_CODE_SHELL ?? env.SHELL)?.endsWith('zsh') ? 'zsh' : 'bash';
}

function decision(permissionDecision: 'allow' | 'deny', permissionDecisionReason: string): HookJSONOutput {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason } };
}
