import type { Stats } from 'node:fs';

/** Tells whether an entry has changed without reading it. Unlike the time of modification, no program can set it. */
export type Stamp = Pick<Stats, 'ino' | 'size' | 'ctimeMs'>;

/** Take it before reading. There is none for an entry so fresh that a further change could fall in the same clock tick. */
export function stampOf({ ino, size, ctimeMs }: Stats): Stamp | undefined {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 30;
  return Date.now() - ctimeMs > tickMs ? { ino, size, ctimeMs } : undefined;
}

export function isCurrent(stamp: Stamp | undefined, stats: Stats | undefined): boolean {
  return (
    stamp !== undefined && stamp.ctimeMs === stats?.ctimeMs && stamp.ino === stats.ino && stamp.size === stats.size
  );
}
