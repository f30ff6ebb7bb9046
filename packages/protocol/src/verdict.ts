import * as z from 'zod';
import { Effect } from './effects.ts';
import { MissingFacts, Reported } from './report.ts';

export const Colour = z.enum(['GREEN', 'YELLOW', 'RED']);
export type Colour = z.infer<typeof Colour>;

export const Outcome = z.enum(['allow', 'escalate', 'ask', 'deny']);
export type Outcome = z.infer<typeof Outcome>;

export const Tier = z.enum(['static', 'llm', 'cache', 'fallback']);
export type Tier = z.infer<typeof Tier>;

/** Files that git could not bring back, as paths relative to the repository. */
export const Loss = z.object({
  modified: z.array(z.string()),
  untracked: z.array(z.string()).describe('Ignored files too. `.git/` stands for the history of a repository'),
  provisional: z.boolean().optional().describe('An earlier part of the command may change what is lost'),
});
export type Loss = z.infer<typeof Loss>;

export const Finding = z.object({
  outcome: Outcome,
  code: z.string(),
  reason: z.string(),
  suggestion: z.string().optional(),
  program: z.string().optional().describe('With its subcommand, such as `git push`'),
  span: z.tuple([z.number(), z.number()]).optional().describe('The part at fault, as UTF-16 offsets in the command'),
  effect: z.number().optional().describe("An index into the verdict's effects"),
  loss: Loss.optional(),
  approvers: z.array(z.string()).optional().describe('Only these may approve it'),
});
export type Finding = z.infer<typeof Finding>;

export const Verdict = z.object({
  id: z.string(),
  verdict: Colour,
  code: z.string(),
  reason: z.string(),
  suggestion: z.string().nullable(),
  tier: Tier,
  unseenCode: z.boolean().describe('It runs code that the gate did not read, such as tests or a build'),
  contained: z.boolean().optional().describe('It is GREEN only inside the sandbox and after a checkpoint'),
  findings: z.array(Finding).describe('Everything that was not simply allowed, strictest first'),
  effects: z.array(Effect),
  missing: MissingFacts.optional(),
  reported: Reported.optional(),
});
export type Verdict = z.infer<typeof Verdict>;

/** A file whose text was read to reach a verdict. */
export const Script = z.object({
  path: z.string(),
  content: z.string(),
  manifest: z
    .object({ sha256: z.string(), shown: z.enum(['whole', 'added-lines', 'nothing']) })
    .optional()
    .describe('Set for a file that says what an install fetches, of which `content` may be only a part'),
});
export type Script = z.infer<typeof Script>;
