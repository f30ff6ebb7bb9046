import { lstatSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Target } from '@shellgate/protocol';

const MAX_SETTINGS_BYTES = 1024 * 1024;

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || folder === '/' || path[folder.length] === '/');
}

export function isWithinAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isWithin(path, folder));
}

/** The paths that no other path of the list holds. */
export function outermost(paths: readonly string[]): string[] {
  const unique = [...new Set(paths)];
  return unique.filter((path) => !unique.some((other) => other !== path && isWithin(path, other)));
}

/** The folders strictly between `folder` and `path`, outermost first. */
export function foldersBetween(folder: string, path: string): string[] {
  const parent = dirname(path);
  return parent === path || parent === folder || !isWithin(parent, folder)
    ? []
    : [...foldersBetween(folder, parent), parent];
}

/** The deepest path without a wildcard that holds everything the target can reach. */
export function rootOf({ path, match }: Target): string {
  const wildcard = match === 'exact' ? -1 : path.search(/[*?]/);
  return wildcard < 0 ? path : dirname(path.slice(0, wildcard + 1));
}

/** Whether the target names `path`, or takes it in as part of a tree. */
export function reaches(target: Target, path: string): boolean {
  if (target.match === 'unknown') return false;
  if (target.match === 'exact') return target.recursive ? isWithin(path, target.path) : path === target.path;
  return matchesNames(target.path.split('/'), path.split('/'), target.recursive === true);
}

function matchesNames(patterns: readonly string[], names: readonly string[], recursive: boolean): boolean {
  // The numbers of names that the patterns so far can account for.
  let positions = [0];
  for (const pattern of patterns) {
    const first = positions[0];
    if (first === undefined) return false;
    positions =
      pattern === '**'
        ? Array.from({ length: names.length - first + 1 }, (_, skipped) => first + skipped)
        : positions.filter((at) => at < names.length && matchesName(pattern, names[at] ?? '')).map((at) => at + 1);
  }
  return recursive ? positions.length > 0 : positions.includes(names.length);
}

/** Goes back only to the last `*`: a regular expression could be made to take exponential time. */
function matchesName(pattern: string, name: string): boolean {
  let [inPattern, inName, star, resume] = [0, 0, -1, 0];
  while (inName < name.length) {
    if (pattern[inPattern] === '*') [star, resume] = [++inPattern, inName];
    else if (pattern[inPattern] === '?' || pattern[inPattern] === name[inName])
      [inPattern, inName] = [inPattern + 1, inName + 1];
    else if (star >= 0) [inPattern, inName] = [star, ++resume];
    else return false;
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

/** For things that may be missing, out of reach, or gone by now. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** What is at `path` itself, without following a link there. */
export function entryAt(path: string): Stats | undefined {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }));
}

/** `path` with every link followed; a missing end is kept as written. */
export function realPath(path: string): string {
  const real = entryAt(path) && attempt(() => realpathSync.native(path));
  return real || (dirname(path) === path ? path : join(realPath(dirname(path)), basename(path)));
}

/** A small file that a command may have written: anything else, such as a pipe that would block, reads as empty. */
export function readSmallFile(path: string): string {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return (stats?.isFile() && stats.size <= MAX_SETTINGS_BYTES && attempt(() => readFileSync(path, 'utf8'))) || '';
}
