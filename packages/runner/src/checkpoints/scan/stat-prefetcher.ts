import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { KnownPath } from './known-path.ts';

/** Below this, a thread costs more than it saves. */
const MIN_FILES = 20_000;
const MAX_THREADS = 3;
const UNLISTED_SHARE = 0.05;
const IDLE_MS = 300_000;
/** In a file's place: the scan has got here first. */
const TAKEN = -1;

/** From the end of the list, until it meets the scan. Each thread takes every `step`th file. */
const SCRIPT = `
const { lstatSync } = require('node:fs');
const { parentPort, workerData: { list, first, step } } = require('node:worker_threads');
const paths = list.split('\\0');
parentPort.on('message', (found) => {
  for (let index = paths.length - 1 - first; index >= 0 && found[2 * index] !== ${TAKEN}; index -= step) {
    try {
      const { ino, ctimeMs } = lstatSync(paths[index]);
      found[2 * index + 1] = ino;
      found[2 * index] = ctimeMs;
    } catch {}
  }
});`;

/**
 * Looks at a large workspace's files on other threads while a scan goes through them, as git does. The scan never waits
 * for it: what it has not reached, or finds changed, the scan looks at itself.
 */
export class StatPrefetcher {
  #files: KnownPath[] = [];
  #threads: Worker[] = [];
  #found = new Float64Array(0) as Float64Array<ArrayBufferLike>;
  #unlisted = 0;
  #idle: NodeJS.Timeout | undefined;

  start(): void {
    this.#unlisted = 0;
    if (this.#threads.length === 0) return;
    // New memory each time, so that nothing from an earlier scan can be taken for fresh.
    this.#found = new Float64Array(new SharedArrayBuffer(16 * this.#files.length));
    for (const thread of this.#threads) thread.postMessage(this.#found);
    this.#idle?.refresh();
  }

  /** Whether the file has been seen, since `start`, to be as its copy has it. */
  vouchesFor(file: KnownPath): boolean {
    const { slot } = file;
    if (slot < 0) this.#unlisted++;
    if (slot < 0 || 2 * slot >= this.#found.length) return false;
    const isSame = this.#found[2 * slot] === file.savedCtime && this.#found[2 * slot + 1] === file.savedIno;
    this.#found[2 * slot] = TAKEN;
    return isSame;
  }

  /** After a scan: learns the files anew if many were not on its list. */
  review(files: () => Iterable<KnownPath>): void {
    if (this.#unlisted < Math.max(this.#files.length * UNLISTED_SHARE, this.#files.length ? 0 : MIN_FILES)) return;
    this.dismiss();
    this.#files = [...files()];
    for (const [slot, file] of this.#files.entries()) file.slot = slot;
    const [list, step] = [
      this.#files.map(({ path }) => path).join('\0'),
      Math.min(availableParallelism() - 1, MAX_THREADS),
    ];
    this.#threads = Array.from({ length: step }, (_, first) => {
      const thread = new Worker(SCRIPT, { eval: true, execArgv: [], workerData: { list, first, step } });
      thread.on('error', () => undefined).unref();
      return thread;
    });
    this.#idle = setTimeout(() => this.dismiss(), IDLE_MS).unref();
  }

  dismiss(): void {
    clearTimeout(this.#idle);
    for (const thread of this.#threads.splice(0)) void thread.terminate();
    for (const file of this.#files.splice(0)) file.slot = -1;
    this.#found = new Float64Array(0);
  }
}
