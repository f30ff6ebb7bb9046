import { RateLimiterMemory } from 'rate-limiter-flexible';

export const MINUTE_MS = 60_000;

/** Adds to a key's count, which starts afresh a minute after it began. Callers compare it with their own limits. */
export function countByMinute(): (
  key: string,
  amount: number,
) => Promise<{ total: number; retryAfterSeconds: number }> {
  const counts = new RateLimiterMemory({ points: 1, duration: MINUTE_MS / 1000 });
  return async (key, amount) => {
    const { consumedPoints, msBeforeNext } = await counts.penalty(key, amount);
    return { total: consumedPoints, retryAfterSeconds: Math.max(1, Math.ceil(msBeforeNext / 1000)) };
  };
}
