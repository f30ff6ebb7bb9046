/** Wakes one waiter. A ring while nobody waits is kept for the next wait. */
export class Wakeup {
  #rung = false;
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#rung = true;
    this.#wake?.();
  };

  /** Resolves at a ring or after `ms`, and rejects if the signal aborts. */
  async wait(ms: number, signal?: AbortSignal): Promise<void> {
    if (!this.#rung && !signal?.aborted) {
      const timer = setTimeout(this.ring, ms);
      signal?.addEventListener('abort', this.ring);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      clearTimeout(timer);
      signal?.removeEventListener('abort', this.ring);
    }
    this.#rung = false;
    signal?.throwIfAborted();
  }
}
