import { closeSync, constants, openSync, readSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digest, hostPath } from '@shellgate/gate/internal';
import { attempt } from '@shellgate/protocol/plain';
import { asText, type Fields } from '../input.ts';
import { type AgentHost, HOST_TIMEOUT_SECONDS } from './port.ts';
import { postToolUseAnswer, preToolUseAnswer, RULES_SEE_WRAPPER, readToolCall, USERS_SHELLS } from './tool-call.ts';

/** The oldest version that was seen to report where a command runs. Older ones send the session's folder instead. */
const REPORTS_DIRECTORY = '0.177';
const TRANSCRIPT_HEAD_BYTES = 65_536;

export const codex: AgentHost = {
  name: 'codex',
  title: 'Codex CLI',
  unrouted: `it has a sandbox of its own, and ${RULES_SEE_WRAPPER}`,
  canAsk: () => false,
  read(input) {
    // The model may name the shell, and the hook is not told.
    const call = readToolCall(input, USERS_SHELLS);
    if (!call) return undefined;
    // `cwd` is the model's choice for this one call. The session's folder is where the hook is started.
    const directory = resolve(input.folder, call.cwd, call.directory ?? '.');
    const isReported =
      call.kind !== 'shell' || call.directory !== undefined || hostPath(directory) !== hostPath(input.folder);
    const hidesDirectory = !isReported && !reportsDirectory(input.fields);
    return { ...call, cwd: input.folder, directory, hidesDirectory, queue: patchIn(input.fields) };
  },
  // Codex takes any answer but a denial as a failed hook, and then runs the command.
  answer: ({ action, reason }) => (action === 'deny' ? preToolUseAnswer(action, reason) : undefined),
  outputOf: (fields) => fields.tool_response,
  // The reason of a block takes the place of the output.
  afterwards: ({ output, note }, fields) => ({
    ...(output !== undefined && { decision: 'block', reason: asText(output) }),
    ...(note && postToolUseAnswer(fields, { additionalContext: note })),
  }),
  setup: {
    userFile: (home, { CODEX_HOME }) => join(CODEX_HOME || join(home, '.codex'), 'hooks.json'),
    projectFile: '.codex/hooks.json',
    events: ['PreToolUse', 'PostToolUse'],
    entry: ({ native }) => ({
      hooks: [{ type: 'command', command: native, timeout: HOST_TIMEOUT_SECONDS, onFailure: 'block' }],
    }),
    note: 'Codex skips a new or changed hook until you trust it: open /hooks in Codex.',
  },
};

/** A patch that is sent as a command comes again as a call of the patch tool, and only that one is reported to end. */
function patchIn({ tool_input }: Fields): string | undefined {
  const text = String(Object(tool_input).command);
  const [start, end] = [text.indexOf('*** Begin Patch'), text.lastIndexOf('*** End Patch')];
  return start >= 0 && end > start ? digest(text.slice(start, end)) : undefined;
}

/** Only the first line of the session's transcript names the version. */
function reportsDirectory({ transcript_path: path }: Fields): boolean {
  const head = typeof path === 'string' ? attempt(() => headOf(path)) : undefined;
  const version = /^.*?"cli_version":\s*"([\d.]+)/.exec(head ?? '')?.[1];
  return version !== undefined && version.localeCompare(REPORTS_DIRECTORY, 'en', { numeric: true }) >= 0;
}

function headOf(path: string): string {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const head = Buffer.allocUnsafe(TRANSCRIPT_HEAD_BYTES);
    return head.toString('latin1', 0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}
