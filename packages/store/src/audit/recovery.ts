import { readFileSync, statSync } from 'node:fs';
import type { ChainLock } from './head.ts';
import { segmentPath } from './layout.ts';
import { unseal } from './line.ts';

/**
 * Moves a head past records that a crashed writer added without noting them, and says whether the segment ends there.
 * If it does not, the chain goes on in a new segment: nothing is mended, so that `verify` still sees any damage.
 */
export function catchUp(home: string, claim: ChainLock): boolean {
  const path = segmentPath(home, { ...claim.head, chain: claim.chain });
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? -1;
  if (size > claim.head.size) {
    for (const line of readFileSync(path).toString('utf8', claim.head.size).split('\n').slice(0, -1)) {
      const { head } = claim;
      const record = unseal(line);
      if (record?.prev !== head.hash) break;
      claim.save({ ...head, seq: record.seq, hash: record.hash, size: head.size + Buffer.byteLength(line) + 1 });
    }
  }
  return size === claim.head.size;
}
