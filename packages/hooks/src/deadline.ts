import { HOST_TIMEOUT_SECONDS } from './hosts/port.ts';

/** A host lets a command through when its hook times out, so the hook keeps an earlier limit of its own. */
export class Deadline {
  readonly #latest = performance.now() + (HOST_TIMEOUT_SECONDS - 20) * 1000;
  #timer: NodeJS.Timeout | undefined;
  #expire: (error: Error) => void = () => {};
  readonly #passed = new Promise<never>((_, reject) => {
    this.#expire = reject;
  });

  reset(seconds: number): void {
    clearTimeout(this.#timer);
    const ms = Math.min(seconds * 1000, this.#latest - performance.now());
    this.#timer = setTimeout(() => this.#expire(new Error(`The deadline of ${seconds} s has passed.`)), ms);
  }

  race<Result>(work: Promise<Result>, seconds: number): Promise<Result> {
    this.reset(seconds);
    return Promise.race([work, this.#passed]).finally(() => clearTimeout(this.#timer));
  }
}
