import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentHost, HookCommand } from '../hosts/port.ts';
import { BIN } from '../resident/address.ts';

const FAILED = 'shellgate: the hook failed, so this is refused.';
const BASH = '/bin/bash';

export const SHELL_FOLDER = join(dirname(BIN), 'shell');
/** Without it, the entry starts Node, which asks the resident gate in the same way. */
export const HAS_BASH = process.platform !== 'win32' && existsSync(BASH);

/** Names every program by its full path, since a host's PATH may hold none of them. */
export function hookCommand({ name }: AgentHost): HookCommand {
  const node = [process.execPath, BIN];
  // With -p, bash runs no start-up file and takes no function from the environment.
  const programs = HAS_BASH ? [BASH, '-p', join(SHELL_FOLDER, 'hook.sh'), ...node] : node;
  // A missing or killed program exits with another code, and Codex and Gemini go on unless stderr gives a reason too.
  const posix = `${programs.map(posixWord).join(' ')} hook ${name} || /bin/sh -c 'echo ${FAILED} >&2; exit 2'`;
  const quoted = node.map((path) => `'${path.replaceAll("'", "''")}'`);
  const refuse = `[Console]::Error.WriteLine('${FAILED}'); exit 2`;
  const powershell = `try { & ${quoted.join(' ')} hook ${name}; if ($?) { exit 0 } } catch {}; ${refuse}`;
  const native = process.platform === 'win32' ? powershell : posix;
  return { posix, powershell, native, argv: [...programs, 'hook', name] };
}

/** Also one that was written by hand, or by another copy of shellgate. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && /shellgate(\.c?js|\.cmd|@[\w.-]+)?['"]? hook \w/.test(command);
}

function posixWord(path: string): string {
  return /^[\w@%+:,./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}
