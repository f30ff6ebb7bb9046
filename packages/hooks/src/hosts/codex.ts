import { join } from 'node:path';
import { optionalText } from '../input.ts';
import { HOST_TIMEOUT_SECONDS, type Host } from './port.ts';
import { preToolUseAnswer, readToolCall, shellCallOf } from './tool-call.ts';

export const codex: Host = {
  name: 'codex',
  title: 'Codex CLI',
  canAsk: false,
  read(input) {
    const call = readToolCall(input, ['bash']);
    return call && { ...shellCallOf(input, call.args), directory: optionalText(call.args, 'workdir') };
  },
  // Codex takes any answer but a denial as a failed hook, and then runs the command.
  answer: ({ action, reason }) => (action === 'deny' ? preToolUseAnswer(action, reason) : undefined),
  setup: {
    userFile: (home, { CODEX_HOME }) => join(CODEX_HOME || join(home, '.codex'), 'hooks.json'),
    projectFile: '.codex/hooks.json',
    event: 'PreToolUse',
    entry: ({ native }) => ({
      matcher: '^Bash$',
      hooks: [{ type: 'command', command: native, timeout: HOST_TIMEOUT_SECONDS }],
    }),
    note: 'Codex skips a new or changed hook until you trust it: open /hooks in Codex.',
  },
};
