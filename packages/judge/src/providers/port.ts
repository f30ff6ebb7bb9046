import type { ModelUsage } from '@shellgate/protocol';
import type { Prompt } from '../prompt/prompt.ts';

export type TokenCounts = Pick<ModelUsage, 'inputTokens' | 'cachedInputTokens' | 'outputTokens'>;

/** What a model sent back, not yet checked. */
export interface Completion {
  readonly ending: 'complete' | 'refused' | 'cut-off';
  readonly text: string;
  readonly tokens: TokenCounts;
}

/** One attempt. It rejects with its SDK's own error. */
export type Complete = (prompt: Prompt, signal: AbortSignal) => Promise<Completion>;
