import { join } from 'node:path';
import { installedAt } from '@shellgate/gate/config/installed-at';
import type { HookCommand, Host } from '../hosts/port.ts';

/** Names Node and the bin by their full paths, since a host's PATH may hold neither. */
export function hookCommand({ name }: Host): HookCommand {
  const paths = [process.execPath, join(installedAt() ?? '', 'shellgate.cjs')];
  // A missing or killed Node exits with another code, which most hosts take as leave to go on.
  const posix = `${paths.map(posixWord).join(' ')} hook ${name} || exit 2`;
  const quoted = paths.map((path) => `'${path.replaceAll("'", "''")}'`);
  const powershell = `& ${quoted.join(' ')} hook ${name}; if (-not $?) { exit 2 }`;
  return { posix, powershell, native: process.platform === 'win32' ? powershell : posix };
}

/** Also one that was written by hand, or by another copy of shellgate. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && /shellgate(\.c?js|\.cmd|@[\w.-]+)?['"]? hook \w/.test(command);
}

function posixWord(path: string): string {
  return /^[\w@%+:,./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}
