import * as z from 'zod';

export const Destination = z
  .object({
    kind: z.enum(['branch', 'tag', 'cluster', 'profile', 'project', 'subscription', 'workspace', 'database']),
    name: z.string().optional().describe('Absent when it could not be resolved'),
    alias: z.string().optional().describe("Another name of it, such as a cluster's context or a subscription's id"),
    address: z.string().optional().describe("A cluster's server, or a git remote's address, without credentials"),
    remote: z.string().optional().describe('The git remote that is pushed to'),
    profile: z.string().optional().describe('The AWS profile that Terraform is given'),
  })
  .describe('Where it really lands, as the tool resolves that from its flags, variables and settings');
export type Destination = z.infer<typeof Destination>;

export const PushedCommits = z.object({
  tip: z.string().describe('The commit that the pushed branch is at, before the command'),
  count: z
    .number()
    .optional()
    .describe('Those that the remote lacked at the last fetch, unless the command changes that'),
});
export type PushedCommits = z.infer<typeof PushedCommits>;

/** Kept in the audit log, so that a replay knows where a command landed. */
export const RecordedDestination = Destination.extend({
  program: z.string().describe('With its subcommand, such as `git push`'),
});
export type RecordedDestination = z.infer<typeof RecordedDestination>;
