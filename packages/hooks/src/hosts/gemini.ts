import { join } from 'node:path';
import { optionalText } from '../input.ts';
import { HOST_TIMEOUT_SECONDS, type Host } from './port.ts';
import { readToolCall, shellCallOf } from './tool-call.ts';

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  canAsk: true,
  read(input, variables) {
    const call = readToolCall(input, ['run_shell_command']);
    if (!call) return undefined;
    return {
      ...shellCallOf(input, call.args),
      directory: optionalText(call.args, 'dir_path'),
      shell: process.platform === 'win32' ? 'powershell' : 'bash',
      projectFolders: [variables.GEMINI_PROJECT_DIR],
    };
  },
  answer({ action, reason }) {
    if (action === 'ask') return { decision: 'ask', reason, systemMessage: reason };
    if (action === 'deny') return { decision: 'deny', reason };
    // With nothing on stdout, Gemini would read stderr as the answer.
    return action === 'allow' ? { decision: 'allow' } : {};
  },
  setup: {
    userFile: (home, { GEMINI_CLI_HOME }) => join(GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
    projectFile: '.gemini/settings.json',
    event: 'BeforeTool',
    entry: ({ native }) => ({
      matcher: '^run_shell_command$',
      hooks: [{ name: 'shellgate', type: 'command', command: native, timeout: HOST_TIMEOUT_SECONDS * 1000 }],
    }),
  },
};
