/** Work that repeats, never overlaps itself, and does not keep the process alive. */
export class PeriodicTask {
  readonly #work: () => Promise<void>;
  readonly #timer: NodeJS.Timeout;
  #state: 'idle' | 'busy' | 'wanted-again' | 'stopped' = 'idle';
  #finished: Promise<void> = Promise.resolve();

  /** `work` must not reject. */
  constructor(work: () => Promise<void>, intervalMs: number) {
    this.#work = work;
    this.#timer = setInterval(() => this.#state === 'idle' && this.nudge(), intervalMs).unref();
  }

  /** Does the work now, or as soon as the current round is over. */
  nudge(): void {
    if (this.#state === 'busy') this.#state = 'wanted-again';
    if (this.#state !== 'idle') return;
    this.#state = 'busy';
    this.#finished = this.#work().then(() => {
      if (this.#state === 'stopped') return;
      const again = this.#state === 'wanted-again';
      this.#state = 'idle';
      if (again) this.nudge();
    });
  }

  stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#state = 'stopped';
    return this.#finished;
  }
}
