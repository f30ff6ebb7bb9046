import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt, realPath } from '../paths.ts';

const MAX_SYSTEM_DEPTH = 3;
const READABLE_BY_ALL = 0o004;

/** What ordinary users may not read below /etc. Confined root still could, as the owner. */
export function rootOnlyFiles(folder = '/etc', depth = 1): string[] {
  return (attempt(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const path = join(folder, name);
    const entry = entryAt(path);
    if (!entry || entry.isSymbolicLink() || entry.size === 0) return [];
    if (entry.uid === 0 && !(entry.mode & READABLE_BY_ALL)) return [path];
    return entry.isDirectory() && depth < MAX_SYSTEM_DEPTH ? rootOnlyFiles(path, depth + 1) : [];
  });
}

/**
 * The sockets that the host's programs listen on, which a read-only mount would leave usable. The kernel lists each as
 * it was bound, so one with a relative name is recognised among those `surveyed`.
 */
export function hostSockets(surveyed: readonly string[]): string[] {
  const table = attempt(() => readFileSync('/proc/net/unix', 'utf8')) ?? '';
  const bound = [...new Set([...table.matchAll(/^\w+: (?:\w+ ){5} *\d+ ([^@].*)$/gm)].map(([, path = '']) => path))];
  const names = new Set(bound.map((path) => basename(path)));
  const absolute = bound.filter((path) => path.startsWith('/')).map(realPath);
  return [...absolute, ...surveyed.filter((path) => names.has(basename(path)))].filter((path) =>
    entryAt(path)?.isSocket(),
  );
}
