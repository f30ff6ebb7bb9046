import { setTimeout as sleep } from 'node:timers/promises';
import type { AuditRecord } from '@shellgate/protocol';
import { matches, type RecordFilter } from './filter.ts';
import { type Segment, segmentsByChain } from './layout.ts';
import { parseLine } from './line.ts';
import { bisect, linesOf } from './segment.ts';

export interface AuditReadOptions {
  readonly filter?: RecordFilter;
  /** Keeps waiting for new records, until this is aborted. */
  readonly followUntil?: AbortSignal;
  /** Told of each file that holds a line that is not a record. */
  readonly onDamage?: (path: string) => void;
}

const FOLLOW_INTERVAL_MS = 200;

/** The records of every chain in the given state folders as one sequence, oldest first. */
export async function* readAudit(
  homes: readonly string[],
  options: AuditReadOptions = {},
): AsyncGenerator<AuditRecord> {
  const { filter = {} } = options;
  const { since = '', until = '~' } = filter;
  const bytesRead = new Map<string, number>();

  async function* unread(segments: readonly Segment[]): AsyncGenerator<AuditRecord> {
    for (const { path, day } of segments.filter(({ day }) => day >= since.slice(0, 10) && day < until)) {
      const start = bytesRead.get(path) ?? (day < since ? (await bisect(path, (at) => at < since))[0] : 0);
      for await (const { text, end } of linesOf(path, start)) {
        bytesRead.set(path, end);
        const record = parseLine(text);
        if (!record) options.onDamage?.(path);
        else if (matches(record, filter)) yield record;
      }
    }
  }

  while (true) {
    yield* mergedByTime(homes.flatMap((home) => [...segmentsByChain(home).values()]).map(unread));
    if (!options.followUntil || options.followUntil.aborted) return;
    await sleep(FOLLOW_INTERVAL_MS);
  }
}

async function* mergedByTime(chains: AsyncGenerator<AuditRecord>[]): AsyncGenerator<AuditRecord> {
  const fronts = new Map<AsyncGenerator<AuditRecord>, AuditRecord>();
  async function advance(chain: AsyncGenerator<AuditRecord>): Promise<void> {
    const next = await chain.next();
    if (next.done) fronts.delete(chain);
    else fronts.set(chain, next.value);
  }
  try {
    for (const chain of chains) await advance(chain);
    while (fronts.size > 0) {
      const [chain, record] = [...fronts].reduce((earliest, front) =>
        front[1].at < earliest[1].at ? front : earliest,
      );
      yield record;
      await advance(chain);
    }
  } finally {
    await Promise.all(chains.map((chain) => chain.return(undefined)));
  }
}
