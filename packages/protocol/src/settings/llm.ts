import { z } from 'zod';

export const LlmSettings = z.strictObject({
  provider: z.enum(['openai', 'anthropic', 'gemini', 'deepseek', 'groq', 'ollama', 'llama.cpp']).optional(),
  model: z.string().min(1).optional(),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  apiKey: z.string().min(1).optional(),
  deadlineSeconds: z.number().positive().max(600).default(10),
  cacheSeconds: z.number().nonnegative().default(86_400),
  guidance: z.string().max(8000).optional().describe("The operator's own guidance to the model, in plain words"),
  review: z.enum(['escalations', 'changes', 'everything']).optional().describe("By default, the profile's choice"),
  requireIntent: z.boolean().default(false),
});
export type LlmSettings = z.infer<typeof LlmSettings>;
