import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@shellgate/gate/internal';
import { attempt } from '@shellgate/protocol/plain';
import { asText } from '../input.ts';
import { type AgentHost, HOST_TIMEOUT_SECONDS, type HookInput } from './port.ts';
import { homeOf, postToolUseAnswer, RULES_SEE_WRAPPER, readToolCall } from './tool-call.ts';

export const gemini: AgentHost = {
  name: 'gemini',
  title: 'Gemini CLI',
  unrouted: RULES_SEE_WRAPPER,
  // Its `ask` takes the place of a denial by the user's own rules.
  canAsk: (input) => !deniesAnything(input),
  read(input) {
    const call = readToolCall(input, [process.platform === 'win32' ? 'powershell' : 'bash']);
    return call && { ...call, projectFolders: [input.variables.GEMINI_PROJECT_DIR] };
  },
  answer({ action, reason }) {
    if (action === 'ask') return { decision: 'ask', reason, systemMessage: reason };
    if (action === 'deny') return { decision: 'deny', reason };
    // With nothing on stdout, Gemini would read stderr as the answer.
    return action === 'allow' ? { decision: 'allow' } : {};
  },
  outputOf: (fields) => Object(fields.tool_response).llmContent,
  // The reason of a denial takes the place of the output, as an error.
  afterwards: ({ output, note }, fields) =>
    output === undefined
      ? postToolUseAnswer(fields, { additionalContext: note })
      : {
          decision: 'deny',
          reason: [note, 'The tool ran. Secrets are hidden in its output.', asText(output)].filter(Boolean).join('\n'),
        },
  setup: {
    userFile: (home, { GEMINI_CLI_HOME }) => join(GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
    projectFile: '.gemini/settings.json',
    events: ['BeforeTool', 'AfterTool'],
    entry: ({ native }) => ({
      hooks: [{ name: 'shellgate', type: 'command', command: native, timeout: HOST_TIMEOUT_SECONDS * 1000 }],
    }),
    note: 'Gemini runs no hook when an editor starts it with --acp.',
  },
};

function deniesAnything({ variables, folder }: HookInput): boolean {
  const homes = [variables.GEMINI_CLI_HOME || homeOf(variables), folder].map((home) => join(home, '.gemini'));
  return [...homes, '/etc/gemini-cli', '/Library/Application Support/GeminiCli'].some((home) => {
    const policies = attempt(() => readdirSync(join(home, 'policies'))) ?? [];
    return (
      policies.some((name) => /decision\s*=\s*["']deny/.test(textOf(join(home, 'policies', name)))) ||
      /"exclude(Tools)?"\s*:\s*\[[^\]]*\(/.test(textOf(join(home, 'settings.json')))
    );
  });
}
