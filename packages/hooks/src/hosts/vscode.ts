import { join } from 'node:path';
import { type AgentHost, HOST_TIMEOUT_SECONDS } from './port.ts';
import { postToolUseAnswer, preToolUseAnswer, RULES_SEE_WRAPPER, readToolCall, USERS_SHELLS } from './tool-call.ts';

export const vscode: AgentHost = {
  name: 'vscode',
  title: 'VS Code',
  unrouted: RULES_SEE_WRAPPER,
  canAsk: () => true,
  read(input) {
    const call = readToolCall(input, USERS_SHELLS);
    // Its terminal stays wherever the last command left it, and `cwd` is always the workspace.
    return call && { ...call, hidesDirectory: call.kind !== 'files' };
  },
  // Its `allow` would approve a command for which the user's settings want a prompt.
  answer: ({ action, reason }) =>
    action === 'ask' || action === 'deny' ? preToolUseAnswer(action, reason) : undefined,
  afterwards: ({ note }, fields) => postToolUseAnswer(fields, { additionalContext: note }),
  setup: {
    userFile: (home) => join(home, '.copilot', 'hooks', 'shellgate-vscode.json'),
    projectFile: '.github/hooks/shellgate-vscode.json',
    events: ['PreToolUse', 'PostToolUse'],
    entry: ({ posix, powershell }) => ({
      type: 'command',
      command: posix,
      windows: powershell,
      timeout: HOST_TIMEOUT_SECONDS,
    }),
  },
};
