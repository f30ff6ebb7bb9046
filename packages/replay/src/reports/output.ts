import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { onFile } from '../input/sources.ts';
import type { Result } from '../replay.ts';
import type { Tally } from '../scoring/scorer.ts';
import type { Summary } from '../scoring/summary.ts';
import type { ThresholdCheck } from '../scoring/thresholds.ts';

/** What was replayed, and under which settings. */
export interface ReplaySetup {
  readonly inputs: readonly string[];
  readonly baseline?: string;
  readonly profile: string;
  readonly policyFile?: string;
  readonly policyVersion: string;
  readonly contained?: boolean;
}

/** A file that is filled while the replay runs. */
export interface ReportFile {
  add(result: Result, tally: Tally): void;
  finish(summary: Summary, checks: readonly ThresholdCheck[], setup: ReplaySetup): void;
}

export interface ReportWriter {
  write(text: string): void;
  /** `opening` replaces as many bytes at the start of the file. */
  close(opening?: string): void;
}

const FLUSH_LENGTH = 64 * 1024;

/**
 * Writes beside the file, which stays as it was until `publish`. A device or a pipe is written directly.
 * It blocks while it writes, so that a slow disk cannot make results pile up in memory.
 */
export function openOutput(path: string, mode?: number): ReportWriter & { publish(): void } {
  const { descriptor, publish } = onFile(path, () => openDraft(path, mode));
  let pending = '';
  function flush(): void {
    onFile(path, () => fs.writeFileSync(descriptor, pending));
    pending = '';
  }
  return {
    write(text) {
      pending += text;
      if (pending.length >= FLUSH_LENGTH) flush();
    },
    close(opening) {
      flush();
      if (opening) onFile(path, () => fs.writeSync(descriptor, opening, 0));
      fs.closeSync(descriptor);
    },
    publish: () => onFile(path, publish),
  };
}

function openDraft(path: string, mode?: number): { descriptor: number; publish(): void } {
  const earlier = fs.statSync(path, { throwIfNoEntry: false });
  const isStream = earlier?.isFile() === false || /^\/dev\/(std|fd\/)/.test(resolve(path));
  if (isStream) return { descriptor: fs.openSync(path, 'w'), publish() {} };
  if (earlier) fs.accessSync(path, fs.constants.W_OK);
  const target = earlier ? fs.realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target).slice(0, 60)}.${randomUUID()}.tmp`);
  const descriptor = fs.openSync(draft, 'wx', mode ?? earlier?.mode);
  process.once('exit', () => fs.rmSync(draft, { force: true }));
  return { descriptor, publish: () => fs.renameSync(draft, target) };
}
