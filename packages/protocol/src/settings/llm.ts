import * as z from 'zod';

export const ProviderName = z.enum(['openai', 'anthropic', 'gemini', 'deepseek', 'groq', 'ollama', 'llama.cpp']);
export type ProviderName = z.infer<typeof ProviderName>;

export const Prices = z.strictObject({
  input: z.number().nonnegative(),
  cachedInput: z.number().nonnegative().optional(),
  output: z.number().nonnegative(),
});
export type Prices = z.infer<typeof Prices>;

/** One model at one provider. What is left out comes from the provider's preset. */
export const ProviderSettings = z.strictObject({
  provider: ProviderName.optional(),
  model: z.string().min(1).optional(),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  apiKey: z.string().min(1).optional(),
  replyFormat: z
    .enum(['schema', 'json', 'tool'])
    .optional()
    .describe("How the reply is kept in shape: a JSON schema, OpenAI's JSON mode, or Anthropic's forced tool call"),
  reasoningEffort: z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']).optional(),
  maxOutputTokens: z.number().int().positive().optional(),
  maxInputBytes: z.number().int().positive().optional().describe('A longer question goes to a person instead'),
  prices: Prices.optional().describe('US dollars for a million tokens'),
});
export type ProviderSettings = z.infer<typeof ProviderSettings>;

export const LlmSettings = ProviderSettings.extend({
  backup: ProviderSettings.required({ provider: true }).optional().describe('Asked while the first provider is out'),
  deadlineSeconds: z.number().positive().max(600).default(10),
  cacheSeconds: z.number().nonnegative().default(86_400),
  concurrency: z.number().int().positive().default(16).describe('Model calls at once, for each process'),
  dailyTokens: z.number().int().nonnegative().default(20_000_000).describe('The budget of each UTC day'),
  breaker: z
    .strictObject({
      failures: z.number().int().positive().default(5),
      pauseSeconds: z.number().positive().default(30),
    })
    .prefault({})
    .describe('After this many outages in a row, a provider is left alone for a while'),
  guidance: z.string().max(8000).optional().describe("The operator's own guidance to the model, in plain words"),
  review: z.enum(['escalations', 'changes', 'everything']).optional().describe("By default, the profile's choice"),
  requireIntent: z.boolean().default(false),
});
export type LlmSettings = z.infer<typeof LlmSettings>;
