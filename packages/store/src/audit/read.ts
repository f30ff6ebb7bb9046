import { createReadStream, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AuditRecord } from '@shellgate/protocol';
import { type Segment, segmentsByChain } from './layout.ts';
import { parseLine } from './line.ts';

export interface ReadOptions {
  /** Skips files that end before this time; earlier records of the same day still come. */
  readonly since?: Date;
  /** Keeps waiting for new records, until this is aborted. */
  readonly followUntil?: AbortSignal;
  /** Told of each file that holds a line that is not a record. */
  readonly onDamage?: (path: string) => void;
}

const FOLLOW_INTERVAL_MS = 200;
const NEWLINE = 0x0a;

/** The records of every chain in the given state folders as one sequence, oldest first. */
export async function* readAudit(homes: readonly string[], options: ReadOptions = {}): AsyncGenerator<AuditRecord> {
  const firstDay = options.since?.toISOString().slice(0, 10) ?? '';
  const bytesRead = new Map<string, number>();

  async function* unread(segments: readonly Segment[]): AsyncGenerator<AuditRecord> {
    for (const { path } of segments.filter(({ day }) => day >= firstDay)) {
      for await (const { text, end } of linesOf(path, bytesRead.get(path))) {
        bytesRead.set(path, end);
        const record = parseLine(text);
        if (record) yield record;
        else options.onDamage?.(path);
      }
    }
  }

  while (true) {
    yield* mergedByTime(homes.flatMap((home) => [...segmentsByChain(home).values()]).map(unread));
    if (!options.followUntil || options.followUntil.aborted) return;
    await sleep(FOLLOW_INTERVAL_MS);
  }
}

/** Whole lines only: an unfinished last line is still being written, or was torn by a crash. */
export async function* linesOf(path: string, start = 0): AsyncGenerator<{ text: string; end: number }> {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= start) return;
  let rest: Buffer = Buffer.alloc(0);
  let end = start;
  for await (const chunk of createReadStream(path, { start, highWaterMark: 2 ** 20 })) {
    rest = Buffer.concat([rest, chunk]);
    for (let length = rest.indexOf(NEWLINE); length !== -1; length = rest.indexOf(NEWLINE)) {
      end += length + 1;
      yield { text: rest.toString('utf8', 0, length), end };
      rest = rest.subarray(length + 1);
    }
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
