import { join } from 'node:path';
import { optionalText } from '../input.ts';
import { type AgentHost, HOST_TIMEOUT_SECONDS } from './port.ts';
import { postToolUseAnswer, preToolUseAnswer, readToolCall, shellsLike } from './tool-call.ts';

export const claude: AgentHost = {
  name: 'claude',
  title: 'Claude Code',
  canAsk: () => true,
  read(input) {
    const { CLAUDE_CODE_SHELL, SHELL, CLAUDE_PROJECT_DIR } = input.variables;
    const call = readToolCall(input, process.platform === 'win32' ? ['bash'] : shellsLike(CLAUDE_CODE_SHELL || SHELL));
    const queue = optionalText(input.fields, 'agent_id') ?? 'main';
    return call && { ...call, projectFolders: [CLAUDE_PROJECT_DIR], queue };
  },
  answer: ({ action, reason }) =>
    action === 'pass' || action === 'defer' ? undefined : preToolUseAnswer(action, reason),
  outputOf: (fields) => fields.tool_response,
  afterwards: ({ output, note }, fields) =>
    postToolUseAnswer(fields, { updatedToolOutput: output, additionalContext: note }),
  setup: {
    userFile: (home, { CLAUDE_CONFIG_DIR }) => join(CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    projectFile: '.claude/settings.json',
    events: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
    entry: ({ posix }) => ({
      hooks: [{ type: 'command', command: posix, timeout: HOST_TIMEOUT_SECONDS, onFailure: 'block' }],
    }),
  },
};
