import type { RateLimiterMemory } from 'rate-limiter-flexible';

export const MINUTE_MS = 60_000;

type Count = (key: string, amount: number) => Promise<{ total: number; retryAfterSeconds: number }>;

/** Adds to a key's count, which starts afresh a minute after it began. Most gates count nothing, and load nothing. */
export function countByMinute(): Count {
  let counts: Promise<RateLimiterMemory> | undefined;
  return async (key, amount) => {
    counts ??= import('rate-limiter-flexible').then(
      ({ default: { RateLimiterMemory } }) => new RateLimiterMemory({ points: 1, duration: MINUTE_MS / 1000 }),
    );
    const { consumedPoints, msBeforeNext } = await (await counts).penalty(key, amount);
    return { total: consumedPoints, retryAfterSeconds: Math.max(1, Math.ceil(msBeforeNext / 1000)) };
  };
}
