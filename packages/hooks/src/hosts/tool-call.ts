import { homedir } from 'node:os';
import { basename } from 'node:path';
import { commandText } from '@shellgate/analyzer';
import type { Shell } from '@shellgate/protocol';
import { type Fields, fieldsOf, objectOf, optionalText, text } from '../input.ts';
import { readFileTool } from './file-tools.ts';
import type { HookInput, HostVariables, ToolCall } from './port.ts';

/** Hosts load one another's hook files, so every entry knows every host's tools. */
const SHELL_TOOL =
  /^(bash|powershell|(local_)?shell|(exec|shell|run_shell)_command|run_in_terminal|runterminalcommand)$/;
/** Any other tool with such a name is judged too, if it is given a command. */
const MAY_RUN_COMMANDS = /bash|shell|terminal|exec|command|monitor/;
const FETCHES_OUTPUT = /bash|shell|terminal|stdin|task_?output/;

export const RULES_SEE_WRAPPER = 'your own rules would then see a wrapper in place of the command';

/** For a host that may start either, and does not say which. */
export const USERS_SHELLS: readonly Shell[] = process.platform === 'win32' ? ['powershell'] : ['bash', 'zsh'];

export function homeOf({ HOME, USERPROFILE }: HostVariables): string {
  return (process.platform === 'win32' ? USERPROFILE : HOME) || homedir();
}

/** Whether the host reports a tool's end, and not its start. */
export function isAfterTool(fields: Fields): boolean {
  return /^(post|after)/i.test(String(fields.hook_event_name ?? fields.hookEventName)) || 'toolResult' in fields;
}

/** Reads the input that Claude Code introduced and other hosts follow. */
export function readToolCall({ fields, folder, variables }: HookInput, shells: readonly Shell[]): ToolCall | undefined {
  const name = text(fields, 'tool_name');
  const tool = name.toLowerCase();
  const place = {
    cwd: optionalText(fields, 'cwd') ?? folder,
    sessionId: optionalText(fields, 'session_id') ?? optionalText(fields, 'sessionId'),
    callId: optionalText(fields, 'tool_use_id'),
    turnId: optionalText(fields, 'prompt_id') ?? optionalText(fields, 'turn_id'),
    projectFolders: [],
  };
  const args = commandFieldsOf(tool, fields);
  if (args) return { ...place, ...readCommand(tool, args, shells), isBackground: isInBackground(tool, args, fields) };
  const files = readFileTool(tool, fields.tool_input, homeOf(variables));
  if (files) return { ...place, ...files, kind: 'files', shells: ['bash'], intent: `The agent's ${name} tool` };
  return FETCHES_OUTPUT.test(tool) ? { ...place, kind: 'output', command: '', shells } : undefined;
}

function readCommand(tool: string, args: Fields, shells: readonly Shell[]) {
  const given = args.cmd ?? args.command;
  const isArgv = Array.isArray(given) && given.every((word) => typeof word === 'string');
  const command = isArgv ? commandText(given) : text({ command: given }, 'command');
  const chosen = typeof args.shell === 'string' ? args.shell : undefined;
  const shell = tool === 'powershell' ? tool : shellAt(chosen);
  return {
    command: chosen && !shell ? commandText([chosen, '-c', command]) : command,
    shells: shell ? [shell] : shells,
    intent: optionalText(args, 'description') ?? optionalText(args, 'explanation'),
    directory: optionalText(args, 'workdir') ?? optionalText(args, 'dir_path') ?? optionalText(args, 'cwd'),
    kind: SHELL_TOOL.test(tool) || tool === 'monitor' ? 'shell' : 'foreign',
    leavesSandbox: Boolean(args.dangerouslyDisableSandbox || args.allowed_domains),
  } as const;
}

/** The agent asks for that, or the host stops waiting for a slow command. */
function isInBackground(tool: string, args: Fields, { tool_response, toolResult }: Fields): boolean {
  const isAsked = args.run_in_background || args.is_background || args.isBackground || args.mode === 'async';
  const isSlow =
    Object(tool_response).backgroundTaskId ||
    /still running[^\n]*>\s*$/.test(Object(toolResult).textResultForLlm?.slice(-500));
  return Boolean(isAsked || isSlow) || tool === 'monitor';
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

export function postToolUseAnswer({ hook_event_name: hookEventName = 'PostToolUse' }: Fields, changes: Fields): Fields {
  return { hookSpecificOutput: { hookEventName, ...changes } };
}
