import { readFileSync } from 'node:fs';
import { type Head, parseHead } from './head.ts';
import { headFiles, type Segment, segmentsByChain } from './layout.ts';
import { type Tip, unseal } from './line.ts';
import { linesOf } from './segment.ts';

export interface ChainReport {
  readonly chain: string;
  readonly records: number;
  /** The last sound record's hash. Kept elsewhere, it later shows that the log up to here was not rewritten. */
  readonly hash: string;
  /** The first thing wrong with the chain. */
  readonly fault?: string;
}

/** Checks every chain in a state folder, also while it is being written. `onHash` is told each sound record's hash. */
export async function verifyAudit(home: string, onHash?: (hash: string) => void): Promise<ChainReport[]> {
  // Writers make a head, then a segment, then records, then move the head: this order never sees them half done.
  const written = [...segmentsByChain(home).keys()];
  const heads = readHeads(home);
  const segments = segmentsByChain(home);
  const reports: ChainReport[] = [];
  for (const chain of new Set([...written, ...heads.keys()])) {
    const head = heads.get(chain);
    if (head) reports.push({ chain, ...(await verifyChain(head, segments.get(chain) ?? [], onHash)) });
    else reports.push({ chain, records: 0, hash: '', fault: 'its head, in audit-heads, is missing or damaged' });
  }
  return reports;
}

async function verifyChain(
  head: Head,
  segments: readonly Segment[],
  onHash?: (hash: string) => void,
): Promise<Omit<ChainReport, 'chain'>> {
  let tip: Tip = { seq: head.pruned, hash: '' };
  const report = (fault?: string) => ({ records: tip.seq - head.pruned, hash: tip.hash, fault });
  for (const { path } of segments.filter(({ first }) => first > head.pruned)) {
    let line = 0;
    for await (const { text } of linesOf(path)) {
      const place = `${path}:${++line}`;
      const record = unseal(text);
      if (!record) return report(`${place} was edited`);
      if (record.seq !== tip.seq + 1) {
        return report(
          `${place} holds record ${record.seq} where ${tip.seq + 1} belongs: records were removed or moved`,
        );
      }
      if (tip.hash && record.prev !== tip.hash) return report(`the record before ${place} was replaced`);
      if (record.seq === head.seq && record.hash !== head.hash) return report(`${place} was replaced`);
      tip = record;
      onHash?.(record.hash);
    }
  }
  return report(tip.seq < head.seq ? `records ${tip.seq + 1} to ${head.seq} were removed from its end` : undefined);
}

function readHeads(home: string): Map<string, Head | undefined> {
  try {
    return new Map(headFiles(home).map(({ chain, path }) => [chain, parseHead(steadyText(path))]));
  } catch (error) {
    // A writer took or freed a chain since the listing.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return readHeads(home);
    throw error;
  }
}

/** A read that overlaps a write can hold half of each. */
function steadyText(path: string): string {
  while (true) {
    const text = readFileSync(path, 'latin1');
    if (text === readFileSync(path, 'latin1')) return text;
  }
}
