import { join } from 'node:path';
import type { AgentHost, HookCommand } from './port.ts';
import { readToolCall, shellsLike } from './tool-call.ts';

/** The oldest version that was seen to start commands with the shell that a plugin sets. */
const OLDEST_ROUTED = '1.19';

export const opencode: AgentHost = {
  name: 'opencode',
  title: 'OpenCode',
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

/**
 * A plugin stops a tool by throwing, so whatever fails here is a refusal too. To route, it puts plugin/opencode in the place
 * of the shell, which OpenCode starts after its own rules have judged the original text.
 */
function pluginSource({ argv }: HookCommand, shellFolder?: string): string {
  return `// Written by \`shellgate install opencode\`.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';

const [PROGRAM, ...WORDS] = ${JSON.stringify(argv)};
const SHELLS = ${JSON.stringify(shellFolder ? join(shellFolder, 'opencode') : null)};

export const Shellgate = async ({ client, directory: cwd }) => {
  let config, usersShell, agentsShell, ourShell;
  /** The variables of each routed call, for the hook and for the shell. */
  const routed = new Map();
  const keyOf = ({ sessionID, callID }) => \`\${sessionID} \${callID}\`;
  const send = (hook_event_name, call, fields) =>
    new Promise((resolve, reject) => {
      const env = { ...process.env, SHELL: agentsShell ?? process.env.SHELL, SHELLGATE_CALL: '', ...routed.get(keyOf(call)) };
      const { stdin } = execFile(PROGRAM, WORDS, { cwd, env, maxBuffer: 2 ** 26 }, (error, answer) =>
        error ? reject(new Error(\`shellgate: the hook failed, so this is refused. \${error.message}\`)) : resolve(answer),
      );
      const about = { session_id: call.sessionID, tool_use_id: call.callID, tool_name: call.tool };
      stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name, cwd, ...about, ...fields }));
    }).then(JSON.parse);
  // Another plugin may have set a shell after this one, and an older OpenCode may ignore the setting.
  async function isRouted({ tool, sessionID: id }) {
    if (tool !== 'bash' || !ourShell || config.shell !== ourShell) return false;
    const version = (await client.session.get({ path: { id } })).data?.version ?? '';
    return /^\\d/.test(version) && version.localeCompare('${OLDEST_ROUTED}', 'en', { numeric: true }) >= 0;
  }
  return {
    async config(given) {
      config = given;
      if (config.shell?.includes('/shell/opencode/')) return;
      agentsShell = usersShell = config.shell || process.env.SHELL || '/bin/bash';
      if (!SHELLS) return;
      const kind = /\\b(bash|zsh)$/.exec(usersShell)?.[1];
      if (!kind) agentsShell = '/bin/bash';
      config.shell = ourShell = \`\${SHELLS}/\${kind ?? 'sh'}\`;
    },
    async 'shell.env'(call, { env }) {
      if (ourShell) Object.assign(env, { SHELLGATE_SHELL: usersShell, SHELLGATE_CALL: '' }, routed.get(keyOf(call)));
    },
    async 'tool.execute.before'(call, { args }) {
      routed.delete(keyOf(call));
      if (await isRouted(call))
        routed.set(keyOf(call), {
          SHELLGATE_CALL: randomUUID(),
          SHELLGATE_SHELL: agentsShell,
          SHELLGATE_STATE: process.env.SHELLGATE_HOME || \`\${homedir()}/.shellgate\`,
          SHELLGATE_NODE: ${JSON.stringify(process.execPath)},
        });
      const { refusal } = await send('PreToolUse', call, { tool_input: args });
      if (refusal) throw new Error(refusal);
    },
    async 'tool.execute.after'(call, result) {
      const { output } = await send('PostToolUse', call, { tool_input: call.args, tool_response: result?.output });
      routed.delete(keyOf(call));
      if (output !== undefined) result.output = output;
    },
    // A tool that failed, or that a rule refused, ends without that call.
    async event({ event }) {
      const call = event.properties?.part;
      if (call?.type !== 'tool' || call.state.status !== 'error') return;
      await send('PostToolUseFailure', call, { tool_input: call.state.input }).catch(() => {});
      routed.delete(keyOf(call));
    },
  };
};
`;
}
