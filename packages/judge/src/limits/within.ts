/** The task's result, or `undefined` once the time `until` has come, on the clock of `performance.now()`. */
export function within<Result>(
  until: number,
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      resolve(undefined);
      controller.abort();
    };
    const timer = setTimeout(giveUp, Math.max(0, until - performance.now()));
    task(controller.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

const STORE_PATIENCE_MS = 1000;

/** A store's answer, or `undefined` while it is down or slow: a verdict never depends on it. */
export function ifStoreAnswers<Result>(until: number, call: () => Promise<Result>): Promise<Result | undefined> {
  const now = performance.now();
  return within(now + Math.min(STORE_PATIENCE_MS, (until - now) / 4), call).catch(() => undefined);
}
