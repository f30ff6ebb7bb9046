import { join } from 'node:path';
import { HOST_TIMEOUT_SECONDS, type Host } from './port.ts';
import { readToolCall, shellCallOf } from './tool-call.ts';

export const copilot: Host = {
  name: 'copilot',
  title: 'GitHub Copilot CLI',
  canAsk: true,
  read(given, variables) {
    // The names of the fields follow the spelling of the event in the settings.
    const input = { tool_name: given.toolName, tool_input: given.toolArgs, session_id: given.sessionId, ...given };
    const call = readToolCall(input, ['bash', 'powershell']);
    if (!call) return undefined;
    const shell = call.tool === 'powershell' ? 'powershell' : 'bash';
    return { ...shellCallOf(input, call.args), shell, projectFolders: [variables.COPILOT_PROJECT_DIR] };
  },
  answer: ({ action, reason }) =>
    action === 'pass' || action === 'defer'
      ? undefined
      : { permissionDecision: action, permissionDecisionReason: reason },
  setup: {
    userFile: (home, { COPILOT_HOME }) => join(COPILOT_HOME || join(home, '.copilot'), 'hooks', 'shellgate.json'),
    projectFile: '.github/hooks/shellgate.json',
    event: 'preToolUse',
    required: { version: 1 },
    entry: ({ posix, powershell }) => ({
      type: 'command',
      matcher: 'bash|powershell',
      bash: posix,
      powershell,
      timeoutSec: HOST_TIMEOUT_SECONDS,
    }),
  },
};
