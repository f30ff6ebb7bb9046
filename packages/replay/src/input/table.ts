import { type CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { FILLER, MAX_RECORD_LENGTH, type RawRecord } from './entry.ts';
import { fieldNamed } from './fields.ts';
import { recordOfRow } from './row.ts';

export interface Header {
  readonly line: number;
  /** Where the text below the header starts. */
  readonly end: number;
  readonly delimiter: string;
  readonly names: readonly string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
// A lone column has no separator, so nothing may split its commands.
const NO_DELIMITER = '\x1f';
const MAX_TITLE_LINES = 50;
const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: '\n' };

/** The first line that names a command column. Whatever is above it is a title. */
export function findHeader(head: string): Header | undefined {
  let end = 0;
  for (const [index, text] of head.split('\n', MAX_TITLE_LINES).entries()) {
    end += text.length + 1;
    const [best] = [NO_DELIMITER, ...DELIMITERS]
      .map((delimiter) => ({ line: index + 1, end, delimiter, names: cellsOf(text, delimiter) }))
      .filter(({ names }) => names.some((name) => fieldNamed(name) === 'command'))
      .sort((a, b) => b.names.length - a.names.length);
    if (best) return best;
  }
  return undefined;
}

function cellsOf(text: string, delimiter: string): string[] {
  const [cells = []] = parseAll(text, { ...LENIENT, delimiter, trim: true, skip_records_with_error: true });
  return cells;
}

export async function* readTable(text: AsyncIterable<string>, header: Header): AsyncGenerator<RawRecord[]> {
  const items: RawRecord[] = [];
  let line = header.line + 1;
  const parser = parse({
    ...LENIENT,
    delimiter: header.delimiter,
    max_record_size: MAX_RECORD_LENGTH,
    on_record(cells: string[], { lines }) {
      const isHeaderAgain = cells.every((cell, column) => cell.trim() === header.names[column]);
      const isFiller = cells.every((cell) => !cell.includes('\n') && FILLER.test(cell));
      if (!isHeaderAgain && !isFiller) items.push({ line, ...recordOfRow(header.names, cells) });
      line = header.line + lines + 1;
      return null;
    },
  });
  // The callbacks of `write` and `end` get the same error.
  parser.on('error', () => {});

  let skip = header.end;
  let failure: unknown;
  for await (const piece of text) {
    failure = await new Promise((resolve) => parser.write(piece.slice(skip), resolve));
    skip = 0;
    yield items.splice(0);
    if (failure) break;
  }
  failure ??= await new Promise((resolve) => parser.end(resolve));
  if (failure) items.push({ line, fault: faultOf(failure as CsvError) });
  yield items;
}

function faultOf({ code, message }: CsvError): string {
  return `${code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote is never closed' : message}, so the rest of the file was not read`;
}
