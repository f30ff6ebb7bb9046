import { existsSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin, matchesPath, rootOf } from '@shellgate/analyzer';
import type { Target } from '@shellgate/protocol';
import { attempt, entryAt } from '@shellgate/protocol/plain';

const MAX_SETTINGS_BYTES = 1024 * 1024;

export { entryAt, isWithin, rootOf };

export function isWithinAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isWithin(path, folder));
}

/** The paths that no other path of the list holds. */
export function outermost(paths: readonly string[]): string[] {
  const unique = new Set(paths);
  return [...unique].filter(
    (path) => path === '/' || !['/', ...foldersBetween('/', path)].some((folder) => unique.has(folder)),
  );
}

/** The folders strictly between `folder` and `path`, outermost first. */
export function foldersBetween(folder: string, path: string): string[] {
  const parent = dirname(path);
  return parent === path || parent === folder || !isWithin(parent, folder)
    ? []
    : [...foldersBetween(folder, parent), parent];
}

/** Whether the target names `path`, or takes it in as part of a tree. */
export function reaches(target: Target, path: string): boolean {
  if (target.match === 'unknown') return false;
  if (target.match === 'exact') return target.recursive ? isWithin(path, target.path) : path === target.path;
  return matchesPath(target.recursive ? `${target.path}/**` : target.path, path);
}

/** `path` with every link followed; a missing end is kept as written. */
export function realPath(path: string): string {
  return realPathBelow(path, realPath);
}

/** A `realPath` for many paths at one moment, which looks at each of their folders once. */
export function realPathFinder(): (path: string) => string {
  const known = new Map<string, string>();
  return function find(path) {
    const real = known.get(path) ?? realPathBelow(path, find);
    known.set(path, real);
    return real;
  };
}

function realPathBelow(path: string, ofFolder: (folder: string) => string): string {
  const real = entryAt(path) && attempt(() => realpathSync.native(path));
  return real || (dirname(path) === path ? path : join(ofFolder(dirname(path)), basename(path)));
}

/** The real path of the deepest folder above `path` that exists. */
export function nearestFolder(path: string): string {
  return realPath(foldersBetween('/', path).findLast(entryAt) ?? '/');
}

/** Like `rmSync` with `force`, at a third of the cost, for a file that is no link. */
export function removeFile(path: string): void {
  try {
    if (existsSync(path)) unlinkSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

/** A small file that a command may have written: anything else, such as a pipe that would block, reads as empty. */
export function readSmallFile(path: string): string {
  const entry = entryAt(path);
  const stats = entry?.isSymbolicLink() ? entryAt(realPath(path)) : entry;
  return (
    (stats?.isFile() &&
      stats.size <= MAX_SETTINGS_BYTES &&
      attempt(() => new TextDecoder().decode(readFileSync(path)))) ||
    ''
  );
}
