import { invalidInput } from '@shellgate/protocol';
import { FILLER, type FormatReader } from './entry.ts';
import { readJsonArray } from './json-array.ts';
import { readJsonLines, readList } from './lines.ts';
import { findHeader, readTable } from './table.ts';

export const FORMATS = ['json', 'table', 'list'] as const;
export type InputFormat = (typeof FORMATS)[number];

const JSON_START = /^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:/;
const JSON_LINE = /^\{.*\}[ \t]*$/m;
// Every compressed file, spreadsheets included, has a NUL among its first bytes.
const BINARY_START = /^[^\n]{0,15}\0/;

/** The reader for a file that starts with `head`. */
export function readerFor(path: string, head: string, format = formatOf(path, head)): FormatReader {
  if (BINARY_START.test(head) && !JSON_START.test(head)) {
    throw invalidInput(path, 'is not text. Save a spreadsheet as CSV, unpack an archive, or give --encoding');
  }
  if (format === 'list' || head.trim() === '') return readList;
  if (format === 'json') return isOneValue(head) ? readJsonArray : readJsonLines;
  const header = findHeader(head);
  if (!header) throw invalidInput(path, 'has no header with a `command` column. For a plain list, give --format list');
  return (text) => readTable(text, header);
}

function formatOf(path: string, head: string): InputFormat {
  if (/\.(jsonl?|ndjson)$/i.test(path) || JSON_START.test(head)) return 'json';
  if (/\.[ct]sv$/i.test(path) || (findHeader(head)?.names.length ?? 0) > 1) return 'table';
  return 'list';
}

/** An array, or objects that span lines. A bad first line alone does not make it so. */
function isOneValue(head: string): boolean {
  const start = head
    .split('\n')
    .filter((line) => !FILLER.test(line))
    .join('\n')
    .trimStart();
  if (start.startsWith('[')) return !/^\[.*\][ \t]*\n\s*\{/.test(start);
  return start.startsWith('{') && !JSON_LINE.test(start) && start.includes('\n');
}
