import { existsSync, lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { baseName, join, parentOf, type SessionActivity } from '@shellgate/analyzer';
import { attempt } from '@shellgate/protocol/plain';

/** What is known of a command's session. It is plain data, so another thread can take it. */
export interface SessionState {
  /** Where the session's own /tmp and /var/tmp lie on this machine. */
  readonly tempFolder?: string;
  /** The files that it made, each with its fingerprint from when the session last changed it. */
  readonly made?: ReadonlyMap<string, string>;
  readonly running?: SessionActivity;
}

const MOST_ENTRIES = 20_000;
/** Checkpoints do not look into these, so nobody knows who made what is in them, and nothing there is lost. */
const INSTALLED = /^(node_modules|__pycache__|\.\w+_cache)$/;

/** Unlike a stamp, it outlasts a change of mode, and a fresh file has one. */
export function fingerprintOf({ ino, size, mtimeMs, nlink }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${nlink}`;
}

/** Whether there are files at or below the path, and every one is as the session left it. */
export function holdsOnly(made: ReadonlyMap<string, string>, top: string): boolean {
  const waiting = [top];
  let hasFiles = false;
  for (const path of waiting) {
    const stats = attempt(() => lstatSync(path));
    if (stats === undefined || waiting.length > MOST_ENTRIES) return false;
    if (INSTALLED.test(baseName(path))) continue;
    const names = stats.isDirectory() ? attempt(() => readdirSync(path)) : undefined;
    if (names) for (const name of names) waiting.push(join(path, name));
    else if (made.get(path) !== fingerprintOf(stats)) return false;
    else hasFiles = true;
  }
  return hasFiles;
}

/** Where a path in the session's own temp folder lies on this machine, if the command would find it there. */
export function inOwnTemp(path: string, { tempFolder }: SessionState): string | undefined {
  if (tempFolder === undefined || !isPrivateTemp(path)) return undefined;
  const own = tempFolder + path;
  // A link on the way means something else inside the sandbox than here.
  const stats = attempt(() => realpathSync.native(parentOf(own)) === parentOf(own) && lstatSync(own));
  // An empty file or a folder may be only the place where the host's is mounted.
  return stats && ((!stats.isDirectory() && stats.size > 0) || !existsSync(path)) ? own : undefined;
}

/** In Linux's sandbox these start out empty, and get only what the command names of the host's. */
export function isPrivateTemp(path: string): boolean {
  return /^(\/var)?\/tmp\//.test(path);
}
