import type { OutputChunk } from '@shellgate/protocol';
import { Wakeup } from '../support/wakeup.ts';

const IDLE_MS = 60_000;

/** A run's latest output, for any number of readers. One that falls too far behind is told that it missed some. */
export class LiveOutput {
  readonly #limit: number;
  readonly #chunks = new Map<number, OutputChunk>();
  readonly #readers = new Set<Wakeup>();
  #first = 0;
  #length = 0;
  #isEnded = false;

  constructor(limit: number) {
    this.#limit = limit;
  }

  readonly add = (chunk: OutputChunk): void => {
    this.#chunks.set(this.#first + this.#chunks.size, chunk);
    this.#length += chunk.text.length;
    while (this.#length > this.#limit && this.#chunks.size > 1) {
      this.#length -= this.#chunks.get(this.#first)?.text.length ?? 0;
      this.#chunks.delete(this.#first++);
    }
    for (const reader of this.#readers) reader.ring();
  };

  end(): void {
    this.#isEnded = true;
    for (const reader of this.#readers) reader.ring();
  }

  async *read(signal?: AbortSignal): AsyncGenerator<OutputChunk> {
    const wakeup = new Wakeup();
    this.#readers.add(wakeup);
    try {
      for (let next = 0; this.#chunks.has(Math.max(next, this.#first)) || !this.#isEnded; ) {
        const chunk = this.#chunks.get(next);
        if (next < this.#first) {
          next = this.#first;
          yield { stream: 'stderr', text: '\n[shellgate: some output is left out here]\n' };
        } else if (chunk) {
          next++;
          yield chunk;
        } else await wakeup.wait(IDLE_MS, signal);
      }
    } finally {
      this.#readers.delete(wakeup);
    }
  }
}
