import type { Entry } from './entry.ts';
import { checkRecord } from './fields.ts';
import { type Format, readerFor } from './format.ts';
import { createUnwrapper, type Decision } from './logs.ts';
import { fileError, type Source } from './sources.ts';
import { peek, type TextOptions, textOf } from './text.ts';

export interface ReadOptions extends TextOptions {
  /** By default each file's name and first lines decide. */
  readonly format?: Format;
  readonly onDecision?: (decision: Decision) => void;
  readonly onWarning?: (message: string) => void;
}

const HEAD_LENGTH = 16 * 1024;

/** The records of the sources, in order and in batches. Memory does not grow with their size. */
export async function* readEntries(sources: readonly Source[], options: ReadOptions = {}): AsyncGenerator<Entry[]> {
  for (const { path } of sources) {
    try {
      yield* entriesOf(path, options);
    } catch (error) {
      throw fileError(path, error);
    }
  }
}

async function* entriesOf(file: string, options: ReadOptions): AsyncGenerator<Entry[]> {
  const [head, text] = await peek(textOf(file, options), HEAD_LENGTH);
  const read = readerFor(file, head, options.format);
  const unwrap = createUnwrapper(options.onDecision);
  let misread: Entry | undefined;
  for await (const items of read(text)) {
    const entries = items.flatMap((item): Entry[] =>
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

function hasUndecodedBytes(entry: Entry): boolean {
  return 'record' in entry && (entry.record.command.includes('\ufffd') || !!entry.record.intent?.includes('\ufffd'));
}
