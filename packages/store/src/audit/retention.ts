import { rmSync } from 'node:fs';
import { ChainLock } from './head.ts';
import { headFiles, type Segment, segmentsByChain } from './layout.ts';
import { catchUp } from './recovery.ts';

const DAY_MS = 86_400_000;

/** Removes old segments from the caller's own chain, and from chains that nobody holds. */
export function prune(home: string, own: ChainLock, retentionDays: number): void {
  const oldestKept = new Date(Date.now() - retentionDays * DAY_MS).toISOString().slice(0, 10);
  const chains = segmentsByChain(home);
  for (const file of headFiles(home)) {
    const segments = chains.get(file.chain) ?? [];
    const firstKept = segments.findIndex(({ day }) => day >= oldestKept);
    if (firstKept === 0 || segments.length === 0) continue;
    if (file.chain === own.chain) dropOldest(own, segments, firstKept);
    else {
      const claim = ChainLock.take(home, file);
      if (!claim) continue;
      catchUp(home, claim);
      dropOldest(claim, segments, firstKept);
      claim.release();
    }
  }
}

/** The head says where the chain now starts before any file goes, so that a crash between the two is harmless. */
function dropOldest(claim: ChainLock, segments: readonly Segment[], firstKept: number): void {
  const kept = segments[firstKept];
  // Another writer has added a segment since the listing; the next pruning will see it.
  if (!kept && claim.head.size > 0 && claim.head.first !== segments.at(-1)?.first) return;
  claim.save({ ...claim.head, pruned: kept ? kept.first - 1 : claim.head.seq });
  claim.sync();
  for (const { path } of kept ? segments.slice(0, firstKept) : segments) rmSync(path, { force: true });
}
