import type { KeyValueStore } from '@shellgate/protocol';
import { ifStoreAnswers } from './within.ts';

export interface Budget {
  isSpent(until: number): Promise<boolean>;
  spend(tokens: number, until: number): Promise<void>;
}

const LIFETIME_MS = 2 * 86_400_000;

/** The day's tokens, shared among replicas through the store, and counted here too for when it is down. */
export function createBudget(store: KeyValueStore, dailyTokens: number): Budget {
  let tally = { key: '', tokens: 0 };

  function today(): typeof tally {
    const key = `llm:v1:tokens:${new Date().toISOString().slice(0, 10)}`;
    if (tally.key !== key) tally = { key, tokens: 0 };
    return tally;
  }

  async function add(tokens: number, until: number): Promise<number> {
    const day = today();
    day.tokens += tokens;
    const shared = await ifStoreAnswers(until, () => store.increment(day.key, tokens, LIFETIME_MS));
    day.tokens = Math.max(day.tokens, shared ?? 0);
    return day.tokens;
  }

  return {
    isSpent: async (until) => (await add(0, until)) >= dailyTokens,
    spend: async (tokens, until) => void (await add(tokens, until)),
  };
}
