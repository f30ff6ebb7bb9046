import { GateError } from '@shellgate/protocol';
import type { Resources } from '../resources.ts';
import { keys } from '../storage/keys.ts';
import type { Actor } from './actor.ts';

const WINDOW_MS = 60_000;

/** Counts each caller's commands by the minute. Replicas count together while their store answers. */
export class RateLimit {
  readonly #resources: Resources;
  readonly #windows = new Map<string, { used: number; readonly endsAt: number }>();

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  async spend({ name, requestsPerMinute }: Actor, amount: number): Promise<void> {
    if (requestsPerMinute === undefined) return;
    const { settings, store } = this.#resources;
    const window = this.#windowOf(name);
    window.used += amount;
    const usedHere = window.used;
    const isShared = settings.store.kind === 'redis';
    const used = isShared ? await store.increment(keys.rate(name), amount, WINDOW_MS).catch(() => usedHere) : usedHere;
    if (used <= requestsPerMinute) return;
    throw new GateError('rate-limited', `This token is limited to ${requestsPerMinute} commands a minute`, {
      retryAfterSeconds: Math.max(1, Math.ceil((window.endsAt - Date.now()) / 1000)),
    });
  }

  #windowOf(name: string): { used: number; readonly endsAt: number } {
    const last = this.#windows.get(name);
    const window = last && last.endsAt > Date.now() ? last : { used: 0, endsAt: Date.now() + WINDOW_MS };
    this.#windows.set(name, window);
    return window;
  }
}
