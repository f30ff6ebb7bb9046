import { join } from 'node:path';
import type { Access } from '../access/access.ts';
import { CACHES_IN_HOME } from '../access/caches.ts';
import { TEMP_FOLDERS } from '../confinement/plan.ts';
import { isWithin, isWithinAny } from '../paths.ts';

const MEMORY_FOLDER_BYTES = String(1024 ** 3);

export interface Mount {
  readonly path: string;
  /** bubblewrap's arguments, less the path. */
  readonly how: readonly string[];
}

export interface Sources {
  readonly home: string;
  /** Holds the session's `tmp` and `var/tmp`. */
  readonly temp: string;
  readonly scratch: string;
  /** Files of the runner's that the command writes to. */
  readonly ownFiles: readonly string[];
  /** A file on the host with this content. */
  readonly fileWith: (content: string | Uint8Array, standsFor: string) => string;
}

/** The sandbox's file system, parents first. It starts empty: a read-only root would leak whatever nobody listed. */
export function mountsFor(access: Access, { home, temp, scratch, ownFiles, fileWith }: Sources): Mount[] {
  const granted = [...access.readable, ...access.writable];
  const replaced = [...TEMP_FOLDERS, ...access.hidden.map(({ path }) => path)];
  const showsThrough = (path: string, folders: readonly string[]) =>
    folders.some((folder) => isWithin(path, folder) && !replaced.some((cover) => covers(cover, folder, path)));
  const readable = access.readable.filter(
    (path) =>
      !showsThrough(
        path,
        access.readable.filter((other) => other !== path),
      ),
  );
  const cacheLinks = CACHES_IN_HOME.map((path) => [join(home, path), join(access.cache, path)] as const);
  const links = [...access.links, ...cacheLinks].filter(
    ([path], _, all) => !showsThrough(path, granted) && !all.some(([other]) => other !== path && isWithin(path, other)),
  );
  const own = [access.cache, ...ownFiles];
  const mounts: Mount[] = [
    ...TEMP_FOLDERS.map((path) => ({ path, how: ['--bind', temp + path] })),
    // A home that lasted would let one command plant links for the next.
    ...(home === '/' || showsThrough(home, granted) ? [] : [inMemory(home)]),
    ...(own.some((path) => isWithin(path, scratch)) ? [inMemory(scratch)] : []),
    ...readable.map((path) => ({ path, how: ['--ro-bind-try', path] })),
    ...[...access.writable, ...own].map((path) => ({ path, how: ['--bind', path] })),
    ...access.hidden.map(({ path, standIn }) =>
      standIn === undefined ? inMemory(path) : { path, how: ['--ro-bind', fileWith(standIn, path)] },
    ),
    ...links
      .filter(([path]) => !granted.some((other) => isWithinAny(other, [path])))
      .map(([path, target]) => ({ path, how: ['--symlink', target] })),
    { path: '/dev', how: ['--dev'] },
    inMemory('/dev/shm'),
    { path: '/proc', how: ['--proc'] },
  ];
  return mounts.sort((a, b) => a.path.length - b.path.length);
}

/** Whether `cover` comes between a mounted folder and a path below it. */
function covers(cover: string, folder: string, path: string): boolean {
  return isWithin(cover, folder) && isWithin(path, cover);
}

/** The host's file or folder that a mount shows. */
export function sourceOf({ how: [flag = '', source] }: Mount): string | undefined {
  return flag.includes('bind') ? source : undefined;
}

export function isInMemory({ how }: Mount): boolean {
  return how.at(-1) === '--tmpfs';
}

function inMemory(path: string): Mount {
  return { path, how: ['--size', MEMORY_FOLDER_BYTES, '--tmpfs'] };
}
