import { GateError } from '@shellgate/protocol';
import type { Resources } from '../resources.ts';
import { keys } from '../storage/keys.ts';
import type { Actor } from './actor.ts';
import { countByMinute, MINUTE_MS } from './minute.ts';

/** Counts each caller's commands by the minute. Replicas count together while their store answers. */
export class RateLimit {
  readonly #resources: Resources;
  readonly #count = countByMinute();

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  async spend({ name, requestsPerMinute }: Actor, amount: number): Promise<void> {
    if (requestsPerMinute === undefined) return;
    const { stores, store } = this.#resources;
    const { total, retryAfterSeconds } = await this.#count(name, amount);
    const used = stores.isShared ? await store.increment(keys.rate(name), amount, MINUTE_MS).catch(() => total) : total;
    if (used <= requestsPerMinute) return;
    const message = `This token is limited to ${requestsPerMinute} commands a minute`;
    throw new GateError('rate-limited', message, { retryAfterSeconds });
  }
}
