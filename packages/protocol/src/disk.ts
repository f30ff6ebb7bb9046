import { lstatSync, type Stats, statSync } from 'node:fs';
import { attempt } from './attempt.ts';

const MAY_BE_MISSING = { throwIfNoEntry: false } as const;

/** What is at `path` itself, without following a link there. */
export function entryAt(path: string | Buffer): Stats | undefined {
  return probe(path) ?? undefined;
}

/** As `entryAt`, but gives `null` where it cannot be told whether something is there. */
export function probe(path: string | Buffer): Stats | undefined | null {
  try {
    return settled(lstatSync(path, MAY_BE_MISSING));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? undefined : null;
  }
}

/** What `path` leads to, with links followed. */
export function targetAt(path: string): Stats | undefined {
  return attempt(() => settled(statSync(path, MAY_BE_MISSING)));
}

/** While the last thing that Node looked at is a socket or a pipe, its module loader stops following links. */
function settled(stats: Stats | undefined): Stats | undefined {
  if (stats && !stats.isFile() && (stats.isSocket() || stats.isFIFO())) lstatSync('/');
  return stats;
}

/** Tells whether an entry has changed without reading it. Unlike the time of modification, no program can set it. */
export type Stamp = Pick<Stats, 'ino' | 'size' | 'ctimeMs'>;

/** Take it before reading. There is none for an entry so fresh that a further change could fall in the same clock tick. */
export function stampOf(stats: Stats | undefined): Stamp | undefined {
  if (!stats) return undefined;
  const { ino, size, ctimeMs } = stats;
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 30;
  return Date.now() - ctimeMs > tickMs ? { ino, size, ctimeMs } : undefined;
}

export function isCurrent(stamp: Stamp | undefined, stats: Stats | undefined): boolean {
  return (
    stamp !== undefined && stamp.ctimeMs === stats?.ctimeMs && stamp.ino === stats.ino && stamp.size === stats.size
  );
}
