import { GateError } from '@shellgate/protocol/plain';
import PQueue from 'p-queue';

/** Lets a number of runs go at once, and a number more wait in order. */
export class Queue {
  readonly #queue: PQueue;
  readonly #maxQueued: number;

  constructor({ maxConcurrent, maxQueued }: { maxConcurrent: number; maxQueued: number }) {
    this.#queue = new PQueue({ concurrency: maxConcurrent });
    this.#maxQueued = maxQueued;
  }

  /** Gives `undefined` when the signal aborts before the task's turn. */
  async inTurn<Result>(
    signal: AbortSignal,
    task: () => Promise<Result>,
    onQueued?: () => void,
  ): Promise<Result | undefined> {
    if (signal.aborted) return undefined;
    if (this.#queue.pending >= this.#queue.concurrency) {
      if (this.#queue.size >= this.#maxQueued) {
        throw new GateError('unavailable', 'Too many commands are running or waiting. Try again shortly.', {
          retryAfterSeconds: 1,
        });
      }
      onQueued?.();
    }
    // The queue hears of an abort only while the task waits: a run keeps its place until its process has ended.
    const waiting = new AbortController();
    const leave = () => waiting.abort();
    signal.addEventListener('abort', leave);
    function start(): Promise<Result> {
      signal.removeEventListener('abort', leave);
      return task();
    }
    return this.#queue.add(start, { signal: waiting.signal }).catch((error) => {
      if (waiting.signal.aborted) return undefined;
      throw error;
    });
  }
}
