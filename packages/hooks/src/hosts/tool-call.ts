import { basename } from 'node:path';
import { commandText } from '@shellgate/analyzer';
import type { Shell } from '@shellgate/protocol';
import { type Fields, fieldsOf, objectOf, optionalText, text } from '../input.ts';
import type { HookInput, ShellCall } from './port.ts';

/** Hosts load one another's hook files, so every entry knows every host's tools. */
const SHELL_TOOL =
  /^(bash|powershell|(local_)?shell|(exec|shell|run_shell)_command|run_in_terminal|runterminalcommand)$/;
/** Any other tool with such a name is judged too, if it is given a command. */
const MAY_RUN_COMMANDS = /bash|shell|terminal|exec|command|monitor/;

/** For a host that may start either, and does not say which. */
export const USERS_SHELLS: readonly Shell[] = process.platform === 'win32' ? ['powershell'] : ['bash', 'zsh'];

export function toolOf(fields: Fields): string {
  return text(fields, 'tool_name').toLowerCase();
}

/** Reads the input that Claude Code introduced and other hosts follow. Gives nothing for a tool that runs no command. */
export function readShellCall({ fields, folder }: HookInput, shells: readonly Shell[]): ShellCall | undefined {
  const tool = toolOf(fields);
  const args = commandFieldsOf(tool, fields);
  if (!args) return undefined;
  const given = args.cmd ?? args.command;
  const isArgv = Array.isArray(given) && given.every((word) => typeof word === 'string');
  const command = isArgv ? commandText(given) : text({ command: given }, 'command');
  const chosen = typeof args.shell === 'string' ? args.shell : undefined;
  const shell = tool === 'powershell' ? tool : shellAt(chosen);
  return {
    command: chosen && !shell ? commandText([chosen, '-c', command]) : command,
    shells: shell ? [shell] : shells,
    intent: optionalText(args, 'description') ?? optionalText(args, 'explanation'),
    cwd: optionalText(fields, 'cwd') ?? folder,
    directory: optionalText(args, 'workdir') ?? optionalText(args, 'dir_path') ?? optionalText(args, 'cwd'),
    sessionId: optionalText(fields, 'session_id') ?? optionalText(fields, 'sessionId'),
    projectFolders: [],
    leavesSandbox: Boolean(args.dangerouslyDisableSandbox || args.allowed_domains),
    isForeign: !SHELL_TOOL.test(tool) && tool !== 'monitor',
  };
}

function commandFieldsOf(tool: string, { tool_input: input }: Fields): Fields | undefined {
  if (SHELL_TOOL.test(tool)) return fieldsOf(input, 'tool_input');
  if (tool === 'create_and_run_task') {
    const task = objectOf(fieldsOf(input, 'tool_input').task, 'tool_input.task');
    const words = Array.isArray(task.args) ? task.args.map(String) : [];
    return { command: `${text(task, 'command')} ${commandText(words)}`.trimEnd() };
  }
  if (!MAY_RUN_COMMANDS.test(tool)) return undefined;
  const args = fieldsOf(input ?? {}, 'tool_input');
  return (args.cmd ?? args.command) ? args : undefined;
}

/** The shell at a path such as `$SHELL`, if it is one of those that a host may start. */
export function shellAt(path = ''): Shell | undefined {
  return (['bash', 'zsh', 'sh'] as const).find((name) => basename(path) === name);
}

/** For a host that starts the user's own shell if that is bash or zsh, and otherwise whichever of the two it finds. */
export function shellsLike(path: string | undefined): readonly Shell[] {
  const shell = shellAt(path);
  return shell === 'bash' || shell === 'zsh' ? [shell] : ['bash', 'zsh'];
}

export function preToolUseAnswer(permissionDecision: string, permissionDecisionReason: string): Fields {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason } };
}
