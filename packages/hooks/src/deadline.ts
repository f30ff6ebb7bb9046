/** A host lets a command through when its hook times out, so the hook keeps an earlier limit of its own. */
export class Deadline {
  #timer: NodeJS.Timeout | undefined;
  #expire: (error: Error) => void = () => {};
  readonly #passed = new Promise<never>((_, reject) => {
    this.#expire = reject;
  });

  reset(seconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#expire(new Error(`The deadline of ${seconds} s has passed.`)), seconds * 1000);
  }

  race<Result>(work: Promise<Result>): Promise<Result> {
    return Promise.race([work, this.#passed]).finally(() => clearTimeout(this.#timer));
  }
}
