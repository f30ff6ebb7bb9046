import { isInGitFolder, isObjectPath } from '../git/places.ts';
import { destroys, mayWriteTo, type Reach } from '../reach.ts';
import { fileIn, SMALL_FILE_BYTES } from '../store/entry.ts';
import type { CheckpointLimits } from '../store/limits.ts';
import type { KnownPath } from './known-path.ts';

export interface Claimants {
  /** Files without a copy that should get one. */
  readonly wanted: readonly KnownPath[];
  /** The size of all files, and the files themselves. */
  readonly bytes: number;
  readonly all: () => Iterable<KnownPath>;
  /** Tracked files without edits, which git can bring back. */
  readonly clean: () => Promise<(path: string) => boolean>;
}

export function sizeOf({ entry }: KnownPath): number {
  return fileIn(entry)?.size ?? 0;
}

export function isSmall(file: KnownPath): boolean {
  return sizeOf(file) <= SMALL_FILE_BYTES;
}

/** Git replaces its own files and never writes to them, whatever starts it. */
export function linkIsEnough(file: KnownPath, reach: Reach): boolean {
  return !mayWriteTo(reach, file.path) || isObjectPath(file.key) || fileIn(file.entry)?.staged !== undefined;
}

/** Which files to copy when not all fit: what the command names, then what git cannot bring back, small ones first. */
export async function allot({ wanted, bytes, all, clean }: Claimants, reach: Reach, limits: CheckpointLimits) {
  const fitting = wanted.filter((file) => sizeOf(file) <= limits.maxFileBytes);
  const needed = fitting.reduce((sum, file) => sum + sizeOf(file), 0);
  if (fitting.length === 0 || (bytes <= limits.room && needed <= limits.spare)) return new Set(fitting);
  const [isClean, asking] = [await clean(), new Set(fitting)];
  const rankOf = (file: KnownPath) => {
    if (destroys(reach, file.path)) return linkIsEnough(file, reach) && limits.canLink ? 1 : 0;
    return isInGitFolder(file.key) ? 4 : isClean(file.path) ? 3 : 2;
  };
  const ranked = [...all()]
    .filter((file) => asking.has(file) || fileIn(file.entry)?.hash)
    .map((file) => ({ file, rank: rankOf(file), size: sizeOf(file) }))
    .sort((a, b) => a.rank - b.rank || a.size - b.size);
  const granted = new Set<KnownPath>();
  let { room, spare } = limits;
  for (const { file, size } of ranked) {
    if (size > room || (asking.has(file) && size > Math.max(spare, 0))) continue;
    room -= size;
    if (!asking.has(file)) continue;
    spare -= size;
    granted.add(file);
  }
  return granted;
}
