import * as z from 'zod';

// Together, the two time limits stay under the ten minutes that `shellgate install` has each host wait.
export const HookSettings = z.strictObject({
  mode: z.enum(['enforce', 'observe']).default('enforce').describe('observe: record verdicts, and act on none'),
  unseenCode: z
    .enum(['host', 'allow', 'ask'])
    .default('host')
    .describe("For a GREEN command that runs tests, builds or installs. host: the host's own permission rules decide"),
  ask: z.enum(['host', 'gate']).default('host').describe('Who asks about YELLOW. gate: for runs that nobody watches'),
  url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('A shellgate server that judges as well, and whose approvers can be asked'),
  deadlineSeconds: z.number().positive().max(120).default(20).describe('With no verdict by then, a command is denied'),
  approvalSeconds: z.number().positive().max(450).default(300).describe('How long to wait for an approver'),
});
