import { type Fields, fieldsOf, optionalText, text } from '../input.ts';
import type { ShellCall } from './port.ts';

/** The input that Claude Code introduced and other hosts follow. Gives nothing for a tool that is not listed. */
export function readToolCall(input: Fields, shellTools: readonly string[]): { tool: string; args: Fields } | undefined {
  const tool = text(input, 'tool_name').toLowerCase();
  if (!shellTools.includes(tool)) return undefined;
  return { tool, args: fieldsOf(input.tool_input, 'tool_input') };
}

export function shellCallOf(input: Fields, args: Fields): ShellCall {
  return {
    command: text(args, 'command'),
    intent: optionalText(args, 'description'),
    cwd: optionalText(input, 'cwd') ?? process.cwd(),
    sessionId: optionalText(input, 'session_id'),
    projectFolders: [],
  };
}

export function preToolUseAnswer(permissionDecision: string, permissionDecisionReason: string): Fields {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason } };
}
