import { setTimeout as sleep } from 'node:timers/promises';
import type { LlmSettings } from '@shellgate/protocol';
import { ConsecutiveBreaker, circuitBreaker, handleWhen, isBrokenCircuitError } from 'cockatiel';
import { within } from '../limits/within.ts';
import type { Prompt } from '../prompt/prompt.ts';
import { estimateTokens } from '../prompt/tokens.ts';
import type { ModelEndpoint } from './endpoint.ts';
import { failureOf, ProviderFailure } from './failure.ts';
import type { Complete, Completion } from './port.ts';

export interface Provider {
  readonly endpoint: ModelEndpoint;
  /** Ends by the time `until`, on the clock of `performance.now()`. Rejects only with a `ProviderFailure`. */
  ask(prompt: Prompt, until: number): Promise<Completion>;
}

const SDKS = { openai: () => import('./openai.ts'), anthropic: () => import('./anthropic.ts') };
const RETRY_PAUSES_MS = [200, 600];

/** One endpoint behind retries and a circuit breaker. */
export function createProvider(endpoint: ModelEndpoint, { breaker, deadlineSeconds }: LlmSettings): Provider {
  const outages = handleWhen((error) => error instanceof ProviderFailure && error.kind !== 'request');
  const circuit = circuitBreaker(outages, {
    halfOpenAfter: breaker.pauseSeconds * 1000,
    breaker: new ConsecutiveBreaker(breaker.failures),
  });
  const late = () => new ProviderFailure('lasting', `the model timed out (the deadline is ${deadlineSeconds} s)`);
  let connection: Promise<Complete> | undefined;

  async function attempt(prompt: Prompt, signal: AbortSignal): Promise<Completion> {
    connection ??= SDKS[endpoint.sdk]().then(({ connect }) => connect(endpoint));
    return (await connection)(prompt, signal);
  }

  async function withRetries(prompt: Prompt, until: number): Promise<Completion> {
    for (let retries = 0; ; retries++) {
      const outcome = await within(until, (signal) => attempt(prompt, signal).catch(failureOf));
      if (!outcome) throw late();
      if (!(outcome instanceof ProviderFailure)) return outcome;
      const pause = Math.max(RETRY_PAUSES_MS[retries] ?? Infinity, outcome.retryAfterMs ?? 0);
      if (outcome.kind !== 'passing' || performance.now() + pause >= until) throw outcome;
      await sleep(pause);
    }
  }

  return {
    endpoint,
    async ask(prompt, until) {
      if (Buffer.byteLength(prompt.system + prompt.user) > endpoint.maxInputBytes) {
        throw new ProviderFailure(
          'request',
          `it is too long to show the model whole (over ${endpoint.maxInputBytes} bytes)`,
        );
      }
      const { contextTokens, maxOutputTokens = 0 } = endpoint;
      if (contextTokens && estimateTokens(prompt) + maxOutputTokens > contextTokens) {
        throw new ProviderFailure(
          'request',
          `it is too long to show the model whole (its context is ${contextTokens} tokens)`,
        );
      }
      return circuit
        .execute(() => withRetries(prompt, until))
        .catch((error) => {
          if (!isBrokenCircuitError(error)) throw error;
          throw new ProviderFailure('lasting', "the model's provider keeps failing, so its circuit breaker is open");
        });
    },
  };
}
