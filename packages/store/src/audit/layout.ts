// In a state folder:
//   audit/DAY.CHAIN.FIRST.jsonl   a segment: records of one chain, from number FIRST on
//   audit-heads/CHAIN.HOLDER      where the chain ends, and the process that may add to it (or `free`)
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

export interface Segment {
  readonly path: string;
  readonly day: string;
  readonly chain: string;
  readonly first: number;
}

export interface HeadFile {
  readonly path: string;
  readonly chain: string;
  readonly holder: string;
}

export const recordsFolder = (home: string): string => join(home, 'audit');
export const headsFolder = (home: string): string => join(home, 'audit-heads');

export function segmentPath(home: string, { day, chain, first }: Omit<Segment, 'path'>): string {
  return join(recordsFolder(home), `${day}.${chain}.${String(first).padStart(12, '0')}.jsonl`);
}

export function headPath(home: string, chain: string, holder: string): string {
  return join(headsFolder(home), `${chain}.${holder}`);
}

/** Each chain's segments, oldest first. */
export function segmentsByChain(home: string): Map<string, Segment[]> {
  const segments = matching(recordsFolder(home), /^([\d-]{10})\.(\w+)\.(\d+)\.jsonl$/)
    .map(([path, day = '', chain = '', first]) => ({ path, day, chain, first: Number(first) }))
    .sort((a, b) => a.first - b.first);
  const chains = new Map<string, Segment[]>(segments.map(({ chain }) => [chain, []]));
  for (const segment of segments) chains.get(segment.chain)?.push(segment);
  return chains;
}

export function headFiles(home: string): HeadFile[] {
  return matching(headsFolder(home), /^(\w+)\.([\w-]+)$/).map(([path, chain = '', holder = '']) => ({
    path,
    chain,
    holder,
  }));
}

function matching(folder: string, pattern: RegExp): [path: string, ...groups: string[]][] {
  return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((name) => {
    const match = pattern.exec(name);
    return match ? [[join(folder, name), ...match.slice(1)]] : [];
  });
}
