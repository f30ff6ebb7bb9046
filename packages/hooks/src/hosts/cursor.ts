import { join } from 'node:path';
import { optionalText, text } from '../input.ts';
import { HOST_TIMEOUT_SECONDS, type Host } from './port.ts';
import { USERS_SHELLS } from './tool-call.ts';

export const cursor: Host = {
  name: 'cursor',
  title: 'Cursor',
  canAsk: true,
  read({ fields: input, variables, folder }) {
    const roots = [input.workspace_roots, variables.CURSOR_PROJECT_DIR]
      .flat()
      .filter((root) => typeof root === 'string');
    // On Windows a root is written as in a URL: /c:/work.
    const projectFolders = roots.map((root) => root.replace(/^\/(?=[a-z]:)/i, ''));
    return {
      command: text(input, 'command'),
      cwd: optionalText(input, 'cwd') ?? projectFolders[0] ?? folder,
      hidesDirectory: !input.cwd,
      shells: USERS_SHELLS,
      sessionId: optionalText(input, 'conversation_id'),
      projectFolders,
    };
  },
  // Cursor takes silence as a failure, so its prompt can be kept in place only by asking for it.
  answer({ action, reason }) {
    if (action === 'allow' || action === 'pass') return { permission: 'allow' };
    return { permission: action === 'deny' ? 'deny' : 'ask', user_message: reason, agent_message: reason };
  },
  setup: {
    userFile: (home) => join(home, '.cursor', 'hooks.json'),
    projectFile: '.cursor/hooks.json',
    event: 'beforeShellExecution',
    required: { version: 1 },
    entry: ({ native }) => ({ command: native, timeout: HOST_TIMEOUT_SECONDS, failClosed: true }),
  },
};
