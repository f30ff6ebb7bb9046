import { join } from 'node:path';
import { HOST_TIMEOUT_SECONDS, type Host } from './port.ts';
import { preToolUseAnswer, readToolCall, shellCallOf } from './tool-call.ts';

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  canAsk: true,
  read(input, variables) {
    const call = readToolCall(input, ['bash', 'powershell', 'monitor']);
    // A monitor may watch a WebSocket instead of a command.
    if (!call || (call.tool === 'monitor' && call.args.command === undefined)) return undefined;
    const { tool, args } = call;
    return {
      ...shellCallOf(input, args),
      // On macOS the Bash tool starts the user's own shell, which the settings name.
      shell: tool === 'powershell' ? 'powershell' : process.platform === 'darwin' ? undefined : 'bash',
      projectFolders: [variables.CLAUDE_PROJECT_DIR],
      leavesSandbox: Boolean(args.dangerouslyDisableSandbox || args.allowed_domains),
    };
  },
  answer: ({ action, reason }) =>
    action === 'pass' || action === 'defer' ? undefined : preToolUseAnswer(action, reason),
  setup: {
    userFile: (home, { CLAUDE_CONFIG_DIR }) => join(CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    projectFile: '.claude/settings.json',
    event: 'PreToolUse',
    entry: ({ posix }) => ({
      matcher: 'Bash|PowerShell|Monitor',
      hooks: [{ type: 'command', command: posix, timeout: HOST_TIMEOUT_SECONDS, onFailure: 'block' }],
    }),
  },
};
