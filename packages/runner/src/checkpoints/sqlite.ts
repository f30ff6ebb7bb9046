// Just enough of SQLite's file format (sqlite.org/fileformat2.html) to count rows, without opening the database.
import { closeSync, openSync, readSync } from 'node:fs';
import { isDatabase } from '@shellgate/analyzer';
import { attempt } from '@shellgate/protocol/plain';
import { pacer } from '../pace.ts';
import { entryAt } from '../paths.ts';

const JOURNALS = ['-wal', '-journal', '-shm'];
const MAGIC = 'SQLite format 3\0';
const [FILE_HEADER, WAL_HEADER, FRAME_HEADER] = [100, 32, 24];
const [INNER_INDEX, INNER_TABLE, LEAF_TABLE] = [2, 5, 13];

/** The database that a journal belongs to, or else the path itself. */
export function databaseOf(path: string): string {
  return path.replace(/-(wal|journal|shm)$/, '');
}

export function withJournals(database: string): string[] {
  return [database, ...JOURNALS.map((ending) => database + ending)];
}

export function isDatabaseFile(path: string): boolean {
  return isDatabase(path) || isSqlite(path);
}

export function isSqlite(path: string): boolean {
  const file = entryAt(path)?.isFile() ? attempt(() => openSync(path, 'r')) : undefined;
  if (file === undefined) return false;
  try {
    return bytesAt(file, 0, MAGIC.length).toString('latin1') === MAGIC;
  } finally {
    closeSync(file);
  }
}

/** Each table's number of rows. It throws for a file that is not a sound database. */
export async function countRows(database: number, wal?: number): Promise<Map<string, number>> {
  const header = bytesAt(database, 0, FILE_HEADER);
  if (header.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new Error('not a database');
  const pageBytes = header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16);
  const newer = wal === undefined ? new Map<number, number>() : framesIn(wal, pageBytes);
  const [seen, breathe] = [new Set<number>(), pacer()];

  async function walk(root: number, onLeafCell?: (page: Buffer, offset: number) => void): Promise<number> {
    let rows = 0;
    const pending = [root];
    for (const number of pending) {
      if (seen.has(number)) throw new Error('a page is used twice');
      seen.add(number);
      const frame = newer.get(number);
      const page = bytesAt((frame && wal) || database, frame ?? (number - 1) * pageBytes, pageBytes);
      const start = number === 1 ? FILE_HEADER : 0;
      const [type, cells] = [page.readUInt8(start), page.readUInt16BE(start + 3)];
      const isInner = type === INNER_INDEX || type === INNER_TABLE;
      if (type !== INNER_TABLE) rows += cells;
      if (isInner) pending.push(page.readUInt32BE(start + 8));
      for (let cell = 0; cell < cells && (isInner || onLeafCell); cell++) {
        const offset = page.readUInt16BE(start + (isInner ? 12 : 8) + 2 * cell);
        if (isInner) pending.push(page.readUInt32BE(offset));
        else if (type === LEAF_TABLE) onLeafCell?.(page, offset);
      }
      await breathe();
    }
    return rows;
  }

  const tables: [string, number][] = [];
  await walk(1, (page, offset) => {
    const [type, name, , root] = columnsAt(page, offset);
    if (String(type) === 'table' && root?.length) tables.push([String(name), root.readUIntBE(0, root.length)]);
  });
  const counts = new Map<string, number>();
  for (const [name, root] of tables) if (!name.startsWith('sqlite_')) counts.set(name, await walk(root));
  return counts;
}

/** Where the log has a newer, committed copy of each page. */
function framesIn(wal: number, pageBytes: number): Map<number, number> {
  const salt = bytesAt(wal, 16, 8);
  const committed = new Map<number, number>();
  let pending: [number, number][] = [];
  for (let offset = WAL_HEADER; ; offset += FRAME_HEADER + pageBytes) {
    const frame = bytesAt(wal, offset, FRAME_HEADER);
    if (frame.length < FRAME_HEADER || !frame.subarray(8, 16).equals(salt)) return committed;
    pending.push([frame.readUInt32BE(0), offset + FRAME_HEADER]);
    if (frame.readUInt32BE(4) === 0) continue;
    for (const [page, at] of pending) committed.set(page, at);
    pending = [];
  }
}

/** The first columns of a row of the schema, as bytes. */
function columnsAt(page: Buffer, cell: number): Buffer[] {
  let position = cell;
  function varint(): number {
    let value = 0;
    for (let byte = 0x80; byte & 0x80; value = value * 128 + (byte & 0x7f)) byte = page.readUInt8(position++);
    return value;
  }
  // The row's size and its id come first.
  varint();
  varint();
  let body = position + varint();
  return [varint(), varint(), varint(), varint()].map((type) => {
    const length = type >= 12 ? (type - 12) >> 1 : type <= 4 ? type : 0;
    body += length;
    return page.subarray(body - length, body);
  });
}

function bytesAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, position));
}
