import { invalidInput } from '@shellgate/protocol/plain';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import type { AgentHost, HookInput } from './port.ts';
import { vscode } from './vscode.ts';

export const HOSTS: readonly AgentHost[] = [claude, codex, gemini, cursor, copilot, opencode, vscode];

export function hostNamed(name: string): AgentHost {
  const host = HOSTS.find((each) => each.name === name.toLowerCase());
  if (!host) throw invalidInput('host', `must be one of ${HOSTS.map((each) => each.name).join(', ')}`);
  return host;
}

/** VS Code, Copilot and Cursor also load other hosts' hook files, so an entry's name does not say who is calling. */
export function callingHost(named: AgentHost, { fields, variables }: HookInput): AgentHost {
  if (named !== claude && named !== copilot && named !== vscode) return named;
  if (fields.toolName !== undefined) return copilot;
  if (fields.cursor_version !== undefined) return { ...vscode, name: cursor.name, canAsk: () => false };
  const tool = String(fields.tool_name);
  if (/terminal|^create_and_run_task$/i.test(tool) && !tool.startsWith('mcp__')) return vscode;
  // Claude Code alone sends no time.
  if (fields.timestamp === undefined) return named;
  return variables.COPILOT_CLI || (named === copilot && /^[A-Z]/.test(tool)) ? copilot : vscode;
}
