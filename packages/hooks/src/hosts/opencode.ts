import { join } from 'node:path';
import type { AgentHost, HookCommand } from './port.ts';
import { RULES_SEE_WRAPPER, readToolCall, shellsLike } from './tool-call.ts';

export const opencode: AgentHost = {
  name: 'opencode',
  title: 'OpenCode',
  unrouted: RULES_SEE_WRAPPER,
  canAsk: () => false,
  read(input) {
    const shells = process.platform === 'win32' ? (['bash', 'powershell'] as const) : shellsLike(input.variables.SHELL);
    return readToolCall(input, shells);
  },
  answer: ({ action, reason }) => (action === 'deny' ? { refusal: reason } : {}),
  outputOf: (fields) => fields.tool_response,
  afterwards: ({ output, note }, fields) => ({
    output: [output ?? fields.tool_response, note].filter(Boolean).join('\n'),
  }),
  setup: {
    userFile: (home, { XDG_CONFIG_HOME }) =>
      join(XDG_CONFIG_HOME || join(home, '.config'), 'opencode', 'plugins', 'shellgate.js'),
    projectFile: '.opencode/plugins/shellgate.js',
    source: pluginSource,
  },
};

/** A plugin stops a tool by throwing, so whatever fails here is a refusal too. */
function pluginSource({ argv }: HookCommand): string {
  return `// Written by \`shellgate install opencode\`.
import { execFile } from 'node:child_process';

const [PROGRAM, ...WORDS] = ${JSON.stringify(argv)};

export const Shellgate = async ({ directory: cwd }) => {
  const send = (hook_event_name, { tool, sessionID, callID }, fields) =>
    new Promise((resolve, reject) => {
      const { stdin } = execFile(PROGRAM, WORDS, { cwd, maxBuffer: 2 ** 26 }, (error, answer) =>
        error ? reject(new Error(\`shellgate: the hook failed, so this is refused. \${error.message}\`)) : resolve(answer),
      );
      const call = { hook_event_name, cwd, session_id: sessionID, tool_use_id: callID, tool_name: tool, ...fields };
      stdin.on('error', () => {}).end(JSON.stringify(call));
    }).then(JSON.parse);
  return {
    'tool.execute.before': async (call, { args }) => {
      const { refusal } = await send('PreToolUse', call, { tool_input: args });
      if (refusal) throw new Error(refusal);
    },
    'tool.execute.after': async (call, result) => {
      const { output } = await send('PostToolUse', call, { tool_input: call.args, tool_response: result?.output });
      if (output !== undefined) result.output = output;
    },
  };
};
`;
}
