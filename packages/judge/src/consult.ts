import type { ModelUsage } from '@shellgate/protocol';
import { createBudget } from './limits/budget.ts';
import { createSlots } from './limits/slots.ts';
import type { JudgeOptions } from './port.ts';
import { PROMPT_VERSION } from './prompt/instructions.ts';
import type { Prompt } from './prompt/prompt.ts';
import type { ModelEndpoint } from './providers/endpoint.ts';
import { ProviderFailure } from './providers/failure.ts';
import type { TokenCounts } from './providers/port.ts';
import { createProvider, type Provider } from './providers/provider.ts';
import { type Reading, readReply, sentence } from './providers/reply.ts';

export type ModelAnswer = Reading & { readonly usage?: ModelUsage };
export type Consult = (prompt: Prompt, until: number) => Promise<ModelAnswer>;

const BYTES_PER_TOKEN = 4;

/** Puts one question to the providers, in order, inside the concurrency limit and the day's budget. */
export function createConsult(
  endpoints: readonly ModelEndpoint[],
  { settings, cache, redactor }: JudgeOptions,
): Consult {
  const providers = endpoints.map((endpoint) => createProvider(endpoint, settings));
  const inSlot = createSlots(settings.concurrency);
  const budget = createBudget(cache, settings.dailyTokens);

  async function askOne({ endpoint, ask }: Provider, prompt: Prompt, until: number): Promise<ModelAnswer> {
    const started = performance.now();
    const completion = await ask(prompt, until);
    const usage = usageOf(endpoint, completion.tokens, performance.now() - started);
    // A server that reports no usage must not be free.
    const estimate = Math.ceil(Buffer.byteLength(prompt.system + prompt.user) / BYTES_PER_TOKEN);
    await budget.spend(usage.inputTokens + usage.outputTokens || estimate, until);
    return { ...readReply(completion, redactor), usage };
  }

  // Only a failed call moves on to the backup: a refusal or a bad reply is no reason to seek a kinder model.
  async function askInOrder(prompt: Prompt, until: number): Promise<ModelAnswer> {
    if (await budget.isSpent(until)) {
      return { cause: `the model's daily token budget of ${settings.dailyTokens} is spent` };
    }
    const causes: string[] = [];
    for (const [index, provider] of providers.entries()) {
      try {
        return await askOne(provider, prompt, shareOf(until, providers.length - index));
      } catch (error) {
        if (!(error instanceof ProviderFailure)) throw error;
        causes.push(sentence(error.message.replaceAll(provider.endpoint.apiKey, '…'), redactor));
      }
    }
    return { cause: causes.join(', and at the backup ') };
  }

  // Waiting takes at most half the time, or a long queue would look like a slow provider and open its breaker.
  return async (prompt, until) =>
    (await inSlot(shareOf(until, 2), () => askInOrder(prompt, until))) ?? {
      cause: `the model is busy (the concurrency limit is ${settings.concurrency})`,
    };
}

/** When the first of `parts` equal shares of the time left ends. */
function shareOf(until: number, parts: number): number {
  const now = performance.now();
  return now + (until - now) / parts;
}

function usageOf({ name, prices }: ModelEndpoint, tokens: TokenCounts, latencyMs: number): ModelUsage {
  const usage = { model: name, promptVersion: PROMPT_VERSION, ...tokens, latencyMs: Math.round(latencyMs) };
  if (!prices) return usage;
  const { input, cachedInput = input, output } = prices;
  const { inputTokens, cachedInputTokens, outputTokens } = tokens;
  const perMillion =
    (inputTokens - cachedInputTokens) * input + cachedInputTokens * cachedInput + outputTokens * output;
  return { ...usage, costUsd: perMillion / 1e6 };
}
