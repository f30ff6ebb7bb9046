import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { onFile } from '../input/sources.ts';
import type { Result } from '../replay.ts';
import type { Summary } from '../scoring/summary.ts';
import type { Check } from '../scoring/thresholds.ts';

/** A file that is filled while the replay runs. */
export interface Report {
  add(result: Result): void;
  finish(summary: Summary, checks: readonly Check[]): void;
}

export interface Output {
  write(text: string): void;
  /** `opening` replaces as many bytes at the start of the file. */
  close(opening?: string): void;
}

const FLUSH_LENGTH = 64 * 1024;

/** Writes in blocks, and blocks while it does, so that a slow disk cannot make results pile up in memory. */
export function openOutput(path: string): Output {
  const descriptor = onFile(path, () => openSync(path, 'w'));
  let pending = '';
  function flush(): void {
    onFile(path, () => writeFileSync(descriptor, pending));
    pending = '';
  }
  return {
    write(text) {
      pending += text;
      if (pending.length >= FLUSH_LENGTH) flush();
    },
    close(opening) {
      flush();
      if (opening) onFile(path, () => writeSync(descriptor, opening, 0));
      closeSync(descriptor);
    },
  };
}
