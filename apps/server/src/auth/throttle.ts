import { getConnInfo } from '@hono/node-server/conninfo';
import { GateError } from '@shellgate/protocol';
import type { Context } from 'hono';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';

const FAILURES_A_MINUTE = 10;

/** Refuses an address that has failed too often. An attempt counts as failed until it succeeds, so a burst gains nothing. */
export function createThrottle(): <Result>(c: Context, attempt: () => Promise<Result>) => Promise<Result> {
  const failures = new RateLimiterMemory({ points: FAILURES_A_MINUTE, duration: 60 });
  return async (c, attempt) => {
    const { address = '' } = getConnInfo(c).remote;
    await failures.consume(address).catch(({ msBeforeNext }: RateLimiterRes) => {
      const retryAfterSeconds = Math.ceil(msBeforeNext / 1000);
      throw new GateError('rate-limited', `Too many failed sign-ins. Wait ${retryAfterSeconds} s`, {
        retryAfterSeconds,
      });
    });
    const result = await attempt();
    await failures.reward(address);
    return result;
  };
}
