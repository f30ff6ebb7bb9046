import { INSTRUCTIONS } from './instructions.ts';
import type { Prompt } from './prompt.ts';

/** The instructions are plain English. The rest allows for the chat template. */
const FIXED_TOKENS = Math.ceil(INSTRUCTIONS.length / 4) + 50;
/** Pairs of letters, and indentation, which common tokenizers keep together. A space goes with the word after it. */
const ONE_TOKEN = / ?[A-Za-z][a-z]?| {2,8}/g;

/** Errs high for ordinary text, and is near the mark for random text: any other byte counts as one token. */
export function estimateTokens({ system, user }: Prompt): number {
  return FIXED_TOKENS + Buffer.byteLength((system.replace(INSTRUCTIONS, '') + user).replace(ONE_TOKEN, '.'));
}
