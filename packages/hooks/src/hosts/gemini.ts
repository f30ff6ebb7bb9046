import { join } from 'node:path';
import { HOST_TIMEOUT_SECONDS, type Host } from './port.ts';
import { readShellCall } from './tool-call.ts';

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  canAsk: true,
  read(input) {
    const call = readShellCall(input, [process.platform === 'win32' ? 'powershell' : 'bash']);
    return call && { ...call, projectFolders: [input.variables.GEMINI_PROJECT_DIR] };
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
      hooks: [{ name: 'shellgate', type: 'command', command: native, timeout: HOST_TIMEOUT_SECONDS * 1000 }],
    }),
  },
};
