import { join } from 'node:path';
import { type Fields, optionalText } from '../input.ts';
import { type AgentHost, HOST_TIMEOUT_SECONDS } from './port.ts';
import { readToolCall, USERS_SHELLS } from './tool-call.ts';

export const cursor: AgentHost = {
  name: 'cursor',
  title: 'Cursor',
  unrouted: 'its hook for commands cannot redirect one',
  canAsk: ({ fields }) => isShellEvent(fields),
  read(input) {
    const { fields, variables, folder } = input;
    const roots = [fields.workspace_roots, variables.CURSOR_PROJECT_DIR]
      .flat()
      .filter((root) => typeof root === 'string');
    // On Windows a root is written as in a URL: /c:/work.
    const projectFolders = roots.map((root) => root.replace(/^\/(?=[a-z]:)/i, ''));
    const cwd = optionalText(fields, 'cwd') ?? projectFolders[0] ?? folder;
    const session_id = fields.conversation_id;
    // Commands have events of their own, in which the hook can ask.
    if (fields.tool_name === 'Shell') return undefined;
    const tool = toolOfEvent(fields);
    const call = readToolCall({ ...input, fields: { ...fields, cwd, session_id, ...tool } }, USERS_SHELLS);
    return call && { ...call, projectFolders, hidesDirectory: call.kind !== 'files' && !fields.cwd };
  },
  // Cursor takes silence as a failure, so its prompt can be kept in place only by asking for it.
  answer({ action, reason }) {
    if (action === 'allow' || action === 'pass') return { permission: 'allow' };
    return { permission: action === 'deny' ? 'deny' : 'ask', user_message: reason, agent_message: reason };
  },
  setup: {
    userFile: (home) => join(home, '.cursor', 'hooks.json'),
    projectFile: '.cursor/hooks.json',
    events: ['beforeShellExecution', 'afterShellExecution', 'beforeReadFile', 'preToolUse', 'postToolUse'],
    required: { version: 1 },
    entry: ({ native }) => ({ command: native, timeout: HOST_TIMEOUT_SECONDS, failClosed: true }),
  },
};

function isShellEvent(fields: Fields): boolean {
  return fields.tool_name === undefined && fields.file_path === undefined;
}

/** The events for one kind of tool name none. */
function toolOfEvent(fields: Fields): Fields | undefined {
  if (fields.tool_name !== undefined) return undefined;
  const { command, file_path } = fields;
  return isShellEvent(fields)
    ? { tool_name: 'shell', tool_input: { command } }
    : { tool_name: 'Read', tool_input: { file_path } };
}
