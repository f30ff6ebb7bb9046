import * as z from 'zod';
import { Colour } from './verdict.ts';

export const ModelReply = z.object({ verdict: Colour, reason: z.string().min(1), suggestion: z.string().nullable() });
export type ModelReply = z.infer<typeof ModelReply>;

export const ModelUsage = z.object({
  model: z.string(),
  promptVersion: z.string(),
  inputTokens: z.number(),
  cachedInputTokens: z.number(),
  outputTokens: z.number(),
  costUsd: z.number().optional().describe('Absent when no price is configured'),
  latencyMs: z.number(),
});
export type ModelUsage = z.infer<typeof ModelUsage>;

export const CachedVerdict = ModelReply.extend({
  key: z.string(),
  command: z.string().describe('Redacted'),
  model: z.string(),
  expiresAt: z.iso.datetime(),
});
export type CachedVerdict = z.infer<typeof CachedVerdict>;
