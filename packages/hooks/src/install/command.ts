import { join } from 'node:path';
import { installedAt } from '@shellgate/gate/config/installed-at';
import type { HookCommand, Host } from '../hosts/port.ts';

const FAILED = 'shellgate: the hook failed, so this is refused.';

/** Names Node and the bin by their full paths, since a host's PATH may hold neither. */
export function hookCommand({ name }: Host): HookCommand {
  const paths = [process.execPath, join(installedAt() ?? '', 'shellgate.cjs')];
  // A missing or killed Node exits with another code, and Codex and Gemini go on unless stderr gives a reason too.
  const posix = `${paths.map(posixWord).join(' ')} hook ${name} || /bin/sh -c 'echo ${FAILED} >&2; exit 2'`;
  const quoted = paths.map((path) => `'${path.replaceAll("'", "''")}'`);
  const refuse = `[Console]::Error.WriteLine('${FAILED}'); exit 2`;
  const powershell = `try { & ${quoted.join(' ')} hook ${name}; if ($?) { exit 0 } } catch {}; ${refuse}`;
  return { posix, powershell, native: process.platform === 'win32' ? powershell : posix };
}

/** Also one that was written by hand, or by another copy of shellgate. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && /shellgate(\.c?js|\.cmd|@[\w.-]+)?['"]? hook \w/.test(command);
}

function posixWord(path: string): string {
  return /^[\w@%+:,./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}
