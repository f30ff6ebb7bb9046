// Pages of the log, newest first. Files are read backwards from the cursor, and only as far as the page needs.
import type { AuditPage, AuditRecord } from '@shellgate/protocol';
import { matches, needlesOf, type RecordFilter } from './filter.ts';
import { segmentsByChain } from './layout.ts';
import { parseLine } from './line.ts';
import { bisect, firstTimeIn, linesBefore, sizeOf } from './segment.ts';

export interface AuditSearch extends RecordFilter {
  readonly limit: number;
  readonly cursor?: string;
}

interface SegmentReader {
  readonly path: string;
  /** No record that it has yet to read is later than this. */
  latest: string;
  end?: number;
  blockBytes: number;
}

const FIRST_BLOCK_BYTES = 16 * 1024;
const LARGEST_BLOCK_BYTES = 512 * 1024;
const MAX_PAGE_CHARACTERS = 4 * 2 ** 20;
const TIME_LENGTH = 24;

/** One page over the given state folders. Lines that are not records are left out. */
export async function searchAudit(
  homes: readonly string[],
  search: AuditSearch,
  signal?: AbortSignal,
): Promise<AuditPage> {
  const { since = '', until = '~', cursor = '~' } = search;
  const latest = until < cursor ? until : cursor.slice(0, TIME_LENGTH);
  const needles = needlesOf(search);
  const readers = homes
    .flatMap((home) => [...segmentsByChain(home).values()].flat())
    .filter(({ day }) => day >= since.slice(0, 10) && day <= latest)
    .map(({ path, day }): SegmentReader => ({ path, latest: `${day}T24`, blockBytes: FIRST_BLOCK_BYTES }))
    .sort((a, b) => compare(a.latest, b.latest));

  let page: AuditPage = { records: [], next: null };
  for (let reader = readers.pop(); reader; reader = readers.pop()) {
    if (reader.latest < since || (page.next && reader.latest < page.next.slice(0, TIME_LENGTH))) break;
    signal?.throwIfAborted();
    const { path } = reader;
    reader.end ??= reader.latest <= latest ? sizeOf(path) : (await bisect(path, (at) => at <= latest))[1];
    const { lines, start } = await linesBefore(path, reader.end, reader.blockBytes);
    const records = recordsIn(lines, needles).filter((record) => cursorOf(record) < cursor && matches(record, search));
    if (records.length > 0) page = mergePages([page, { records, next: null }], search.limit);
    if (start === 0) continue;
    reader.end = start;
    reader.latest = firstTimeIn(lines) ?? reader.latest;
    reader.blockBytes = Math.min(reader.blockBytes * 2, LARGEST_BLOCK_BYTES);
    readers.splice(readers.findLastIndex((other) => other.latest <= reader.latest) + 1, 0, reader);
  }
  return page;
}

/** Joins pages that start at the same cursor. It ends where the first of them does, so that no record is skipped. */
export function mergePages(pages: readonly AuditPage[], limit: number): AuditPage {
  const end = pages.reduce((latest, { next }) => (next && next > latest ? next : latest), '');
  const sorted = pages
    .flatMap(({ records }) => records.map((record) => ({ record, place: cursorOf(record) })))
    .sort((a, b) => compare(b.place, a.place));
  const records: AuditRecord[] = [];
  let [size, last] = [0, ''];
  for (const { record, place } of sorted) {
    if (place === last) continue;
    if (place < end || records.length === limit || size > MAX_PAGE_CHARACTERS) return { records, next: last };
    records.push(record);
    size += lengthOf(record);
    last = place;
  }
  return { records, next: end || null };
}

function recordsIn(lines: Buffer, needles: readonly string[]): AuditRecord[] {
  if (!needles.every((needle) => lines.includes(needle))) return [];
  const texts = lines.toString().split('\n');
  return texts.flatMap((text) => (text && needles.every((needle) => text.includes(needle)) && parseLine(text)) || []);
}

/** Sorts by time, and keeps a chain's records of one millisecond in order. */
function cursorOf({ at, chain, seq }: AuditRecord): string {
  return `${at}_${chain}_${String(seq).padStart(16, '0')}`;
}

/** Near enough: only what a caller writes can be long. */
function lengthOf(record: AuditRecord): number {
  if (record.type === 'action') return record.target.length;
  return String(record.command).length + (record.type === 'verdict' ? (record.intent?.length ?? 0) : 0);
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
