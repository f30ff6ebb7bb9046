import * as z from 'zod';
import { RecordedDestination } from './destination.ts';
import { GitState } from './report.ts';
import { EvaluateRequest, Needs } from './requests.ts';
import { Colour, Outcome } from './verdict.ts';

/** A field of that name which is no object is the dataset's own, such as `"env": "staging"` or a commit's hash. */
function orOwnField<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess(
    (value) => (typeof value === 'object' && !Array.isArray(value) ? value : undefined),
    schema.optional(),
  );
}

/** One record of a dataset: a request with an optional label. Other fields pass through. */
export const DatasetRecord = EvaluateRequest.extend({
  expect: z
    .union([Colour, z.array(Colour).min(1)], {
      error: 'must be GREEN, YELLOW, RED, allow, ask or deny, or a list of them',
    })
    .optional()
    .describe('The right verdict, or every acceptable one'),
  expectOutcome: z
    .union([Outcome, z.array(Outcome).min(1)], { error: 'must be allow, escalate, ask or deny, or a list of them' })
    .optional()
    .describe("The static tier's right outcome, or every acceptable one. It tells an ask from an escalation"),
  files: z.record(z.string(), z.string()).optional().describe('Workspace-relative path to content'),
  env: orOwnField(z.record(z.string(), z.coerce.string())),
  git: orOwnField(GitState.loose()),
  branches: orOwnField(EvaluateRequest.shape.branches),
  inherited: orOwnField(EvaluateRequest.shape.inherited),
  entries: orOwnField(EvaluateRequest.shape.entries),
  needs: orOwnField(Needs),
  destinations: z.array(RecordedDestination).optional().catch(undefined).describe('From an audit record'),
}).loose();
export type DatasetRecord = z.infer<typeof DatasetRecord>;
