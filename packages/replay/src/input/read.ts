import type { DatasetEntry } from './entry.ts';
import { checkRecord } from './fields.ts';
import { type InputFormat, readerFor } from './format.ts';
import { createUnwrapper, type LoggedDecision } from './logs.ts';
import { fileError, type InputFile } from './sources.ts';
import { peek, type TextOptions, textOf } from './text.ts';

export interface DatasetReadOptions extends TextOptions {
  /** By default each file's name and first lines decide. */
  readonly format?: InputFormat;
  readonly onDecision?: (decision: LoggedDecision) => void;
  readonly onWarning?: (message: string) => void;
}

const HEAD_LENGTH = 16 * 1024;

/** The records of the sources, in order and in batches. Memory does not grow with their size. */
export async function* readEntries(
  sources: readonly InputFile[],
  options: DatasetReadOptions = {},
): AsyncGenerator<DatasetEntry[]> {
  for (const { path } of sources) {
    try {
      yield* entriesOf(path, options);
    } catch (error) {
      throw fileError(path, error);
    }
  }
}

async function* entriesOf(file: string, options: DatasetReadOptions): AsyncGenerator<DatasetEntry[]> {
  const [head, text] = await peek(textOf(file, options), HEAD_LENGTH);
  const read = readerFor(file, head, options.format);
  const unwrap = createUnwrapper(options.onDecision);
  let misread: DatasetEntry | undefined;
  for await (const items of read(text)) {
    const entries = items.flatMap((item): DatasetEntry[] =>
      'fault' in item
        ? [{ file, ...item }]
        : unwrap(item.value).map((value) => ({ file, line: item.line, ...checkRecord(value) })),
    );
    misread ??= entries.find(hasUndecodedBytes);
    yield entries;
  }
  if (misread) {
    options.onWarning?.(`${file}:${misread.line}: some characters could not be decoded. Try --encoding windows-1252`);
  }
}

function hasUndecodedBytes(entry: DatasetEntry): boolean {
  return 'record' in entry && (entry.record.command.includes('\ufffd') || !!entry.record.intent?.includes('\ufffd'));
}
