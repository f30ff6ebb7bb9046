import type { ProviderName, ProviderSettings } from '@shellgate/protocol';

export interface Preset {
  readonly sdk: 'openai' | 'anthropic';
  readonly baseUrl: string;
  readonly replyFormat: NonNullable<ProviderSettings['replyFormat']>;
  readonly maxInputBytes: number;
  /** Set where the server silently cuts a prompt that does not fit. An operator's own `maxInputBytes` replaces it. */
  readonly contextTokens?: number;
  readonly model?: string;
  /** The vendor's usual variable for its key. Local servers have none. */
  readonly keyVariable?: string;
  readonly maxOutputTokens?: number;
  readonly reasoningEffort?: ProviderSettings['reasoningEffort'];
  /** Set where the server does not read `max_completion_tokens`. */
  readonly readsMaxTokens?: true;
  readonly extraParameters?: { readonly store?: false; readonly temperature?: number };
}

const HOSTED = { sdk: 'openai', replyFormat: 'schema', maxInputBytes: 100_000 } as const;
const LOCAL = {
  sdk: 'openai',
  replyFormat: 'schema',
  maxOutputTokens: 512,
  readsMaxTokens: true,
  extraParameters: { temperature: 0 },
} as const;

export const PRESETS: Readonly<Record<ProviderName, Preset>> = {
  openai: {
    ...HOSTED,
    baseUrl: 'https://api.openai.com/v1',
    model: 'gpt-6-luna',
    keyVariable: 'OPENAI_API_KEY',
    extraParameters: { store: false },
  },
  anthropic: {
    ...HOSTED,
    sdk: 'anthropic',
    baseUrl: 'https://api.anthropic.com',
    model: 'claude-haiku-5-5',
    keyVariable: 'ANTHROPIC_API_KEY',
  },
  gemini: {
    ...HOSTED,
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai/',
    model: 'gemini-3.8-flash',
    keyVariable: 'GEMINI_API_KEY',
  },
  deepseek: {
    ...HOSTED,
    baseUrl: 'https://api.deepseek.com',
    model: 'deepseek-flash',
    keyVariable: 'DEEPSEEK_API_KEY',
    replyFormat: 'json',
    readsMaxTokens: true,
  },
  groq: {
    ...HOSTED,
    baseUrl: 'https://api.groq.com/openai/v1',
    model: 'openai/gpt-oss-20b',
    keyVariable: 'GROQ_API_KEY',
  },
  // Ollama silently cuts what does not fit its context, which is 4,096 tokens by default and this API cannot raise.
  ollama: {
    ...LOCAL,
    baseUrl: 'http://localhost:11434/v1/',
    maxInputBytes: 100_000,
    contextTokens: 4096,
    reasoningEffort: 'none',
  },
  // llama.cpp serves whichever model it has loaded, and refuses a prompt that does not fit.
  'llama.cpp': {
    ...LOCAL,
    baseUrl: 'http://localhost:8080/v1',
    model: 'default',
    maxInputBytes: 100_000,
    reasoningEffort: 'none',
  },
};
