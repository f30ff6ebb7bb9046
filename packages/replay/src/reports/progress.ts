import { SingleBar } from 'cli-progress';
import { counted } from './figures.ts';

export interface Progress {
  /** Bytes have been read, whose records are still to be judged. */
  read(bytes: number): void;
  /** Passes batches on, noting how many records each holds. */
  following<Item>(batches: AsyncIterable<Item[]>): AsyncIterable<Item[]>;
  /** One record is done. */
  step(): void;
  /** Prints a line above the bar. */
  note(line: string): void;
  stop(): void;
}

const REDRAW_MS = 100;

/** A bar on standard error, where that is a terminal. */
export function startProgress(totalBytes: number): Progress {
  const format = totalBytes > 0 ? '{bar} {percentage}%  {commands}' : '{commands}';
  const bar = new SingleBar({
    format,
    clearOnComplete: true,
    linewrap: true,
    barCompleteChar: '█',
    barIncompleteChar: '░',
  });
  bar.start(totalBytes, 0, { commands: '' });
  let [bytesRead, recordsRead, recordsDone, drawnAt] = [0, 0, 0, 0];
  return {
    read(bytes) {
      bytesRead += bytes;
    },
    async *following(batches) {
      for await (const batch of batches) {
        recordsRead += batch.length;
        yield batch;
      }
    },
    step() {
      recordsDone++;
      if (!process.stderr.isTTY || Date.now() - drawnAt < REDRAW_MS) return;
      drawnAt = Date.now();
      bar.update((bytesRead * recordsDone) / recordsRead, { commands: counted(recordsDone, 'command') });
    },
    note: (line) => console.error(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${line}`),
    stop: () => bar.stop(),
  };
}
