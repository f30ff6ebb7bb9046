import { z } from 'zod';
import { EvaluateRequest } from './requests.ts';
import { Colour } from './verdict.ts';

/** One record of a dataset: a request with an optional label. Other fields pass through. */
export const DatasetRecord = EvaluateRequest.extend({
  expect: z
    .union([Colour, z.array(Colour).min(1)], {
      error: 'must be GREEN, YELLOW, RED, allow, ask or deny, or a list of them',
    })
    .optional()
    .describe('The right verdict, or every acceptable one'),
  files: z.record(z.string(), z.string()).optional().describe('Workspace-relative path to content'),
}).loose();
export type DatasetRecord = z.infer<typeof DatasetRecord>;
