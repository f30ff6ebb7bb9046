import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KeyValueStore } from '@shellgate/protocol';
import { ifStoreAnswers } from '../limits/within.ts';

const POLL_MS = 50;

/**
 * Lets one replica at a time work on a key, so that the next finds the answer in the cache. Gives `undefined` when
 * the turn has not come by the time `until`. With the store down, every replica goes ahead.
 */
export async function inTurn<Result>(
  store: KeyValueStore,
  key: string,
  until: number,
  task: () => Promise<Result>,
): Promise<Result | undefined> {
  const lease = { key: `llm:v1:asking:${key}`, value: randomUUID() };
  while (performance.now() + POLL_MS < until) {
    const lifetimeMs = Math.ceil(until - performance.now());
    const taken = await ifStoreAnswers(until, () => store.commit([{ ...lease, expected: null, lifetimeMs }]));
    if (taken !== false) {
      const release = () => store.commit([{ key: lease.key, expected: lease.value, value: null }]);
      return task().finally(() => ifStoreAnswers(until, release));
    }
    await sleep(POLL_MS);
  }
  return undefined;
}
