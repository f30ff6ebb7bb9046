import { join } from 'node:path';
import { type AgentHost, HOST_TIMEOUT_SECONDS } from './port.ts';
import { RULES_SEE_WRAPPER, readToolCall } from './tool-call.ts';

export const copilot: AgentHost = {
  name: 'copilot',
  title: 'GitHub Copilot CLI',
  unrouted: RULES_SEE_WRAPPER,
  canAsk: () => true,
  read(input) {
    const { fields: given, variables } = input;
    // The names of the fields follow the spelling of the event in the settings.
    const fields = { tool_name: given.toolName, tool_input: given.toolArgs, ...given };
    // With Claude Code's spelling, PowerShell is reported as Bash.
    const mayBePowerShell = process.platform === 'win32' && given.toolName === undefined;
    const call = readToolCall({ ...input, fields }, mayBePowerShell ? ['powershell'] : ['bash']);
    return call && { ...call, projectFolders: [variables.COPILOT_PROJECT_DIR] };
  },
  // Its `allow` would switch off the user's own deny rules.
  answer: ({ action, reason }) =>
    action === 'ask' || action === 'deny'
      ? { permissionDecision: action, permissionDecisionReason: reason }
      : undefined,
  outputOf: ({ toolResult, tool_result }) =>
    Object(toolResult).textResultForLlm ?? Object(tool_result).text_result_for_llm,
  afterwards: ({ output, note }) => ({
    modifiedResult: output && { resultType: 'success', textResultForLlm: output },
    additionalContext: note,
  }),
  setup: {
    userFile: (home, { COPILOT_HOME }) => join(COPILOT_HOME || join(home, '.copilot'), 'hooks', 'shellgate.json'),
    projectFile: '.github/hooks/shellgate.json',
    events: ['preToolUse', 'postToolUse'],
    required: { version: 1 },
    entry: ({ posix, powershell }) => ({
      type: 'command',
      bash: posix,
      powershell,
      timeoutSec: HOST_TIMEOUT_SECONDS,
    }),
  },
};
