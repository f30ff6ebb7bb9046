import * as z from 'zod';
import { Effect } from '../effects.ts';

export const ProfileName = z.enum(['development', 'ci', 'production', 'paranoid']);
export type ProfileName = z.infer<typeof ProfileName>;

export const CallerName = z.string().regex(/^[\w.@-]{1,64}$/, 'must be 1 to 64 letters, digits, or any of . _ @ -');

export const PackName = z.enum(['agent-workflow']);
export type PackName = z.infer<typeof PackName>;

/** People write `Allow` and `ALLOW` too. */
function anyCase<Names extends z.ZodType>(names: Names) {
  return z.preprocess(
    (value: z.input<Names>) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
    names,
  );
}

function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value: z.input<Item> | z.input<Item>[]) => [value].flat(), z.array(item).min(1));
}

/** YAML reads `8080` as a number. */
const Patterns = oneOrMore(
  z.preprocess((value: string) => (typeof value === 'number' ? String(value) : value), z.string().min(1).max(4096)),
);
/** YAML reads an unquoted `!main` as a tag with no text. */
const Names = oneOrMore(
  z.preprocess(
    (value: string) => (typeof value === 'number' ? String(value) : typeof value === 'string' ? value.trim() : value),
    z.string().min(1, 'is empty; a name that starts with ! needs quotes').max(4096),
  ),
);
const CONDITIONS = [
  'program',
  'subcommand',
  'argument',
  'path',
  'host',
  'effect',
  'code',
  'branch',
  'target',
  'package',
  'caller',
  'workspace',
] as const;

/** Applies where all of its conditions hold. A list means any one of its entries, and `*` and `?` are wildcards. */
export const Rule = z
  .strictObject({
    action: anyCase(z.enum(['allow', 'ask', 'deny'])),
    program: Patterns.optional(),
    subcommand: Patterns.optional().describe('Such as `push` or `pr merge`; it also covers those below it'),
    argument: Patterns.optional().describe('Any one argument'),
    path: Patterns.optional().describe(
      'A file or folder that an effect reaches; relative to the workspace, or from `/` or `~`',
    ),
    host: Patterns.optional(),
    effect: oneOrMore(anyCase(z.enum(Effect.options.map((option) => option.shape.kind.value)))).optional(),
    code: Patterns.optional().describe(
      'The code of a finding. A built-in ask or deny is loosened only by naming it exactly',
    ),
    branch: Names.optional().describe('The branch on which a push or a commit really lands'),
    target: Names.optional().describe(
      'The cluster, AWS profile, Google Cloud project, Azure subscription, Terraform workspace or database host in force',
    ),
    package: Names.optional().describe('A package that is added or fetched by name'),
    caller: Names.optional().describe("The name of the caller's token, or `hook:HOST`"),
    workspace: Names.optional().describe("The workspace's path, from `/` or `~`, or the name of its folder"),
    approvers: oneOrMore(CallerName)
      .optional()
      .describe('On an ask rule: the names of the only tokens that may approve'),
    reason: z.string().max(500).nullish(),
    suggestion: z.string().max(500).nullish(),
    examples: z
      .strictObject({ match: Patterns.optional(), noMatch: Patterns.optional() })
      .optional()
      .describe('Commands that the rule must, and must not, apply to. They are checked on load'),
  })
  .refine((rule) => CONDITIONS.some((name) => rule[name]), `needs at least one of ${CONDITIONS.join(', ')}`)
  .refine((rule) => !rule.approvers || rule.action === 'ask', {
    path: ['approvers'],
    error: 'is only for an ask rule',
  });
export type Rule = z.infer<typeof Rule>;

const ArgumentKind = anyCase(z.enum(['flag', 'text', 'read', 'write', 'delete', 'host']));
const ToolEffect = z.enum([
  'read-remote',
  'change-remote',
  'deploy',
  'change-data',
  'drop-data',
  'run-project',
  'show-secret',
]);

const ToolCommand = z.strictObject({
  options: z.record(z.string(), ArgumentKind).optional().describe('Keys list spellings, such as `-o --output`'),
  operands: ArgumentKind.optional().describe('What every operand is. Without it, operands are unknown'),
  effects: oneOrMore(anyCase(ToolEffect)).optional(),
});

/** The spec of one of the operator's own tools. */
export const Tool = ToolCommand.extend({ subcommands: z.record(z.string(), ToolCommand.nullable()).optional() });
export type Tool = z.infer<typeof Tool>;

/** The part of the settings that decides verdicts. */
export const RuleSettings = z.strictObject({
  profile: anyCase(ProfileName).default('development'),
  mode: anyCase(z.enum(['profile', 'allow-list', 'deny-list']))
    .default('profile')
    .describe('allow-list: only what an allow rule names may run. deny-list: unknown programs run as unseen code'),
  rules: z.array(Rule).max(10_000).default([]),
  allowedDirectories: Patterns.optional().describe('Commands may touch files only in these'),
  forbiddenPatterns: Patterns.optional().describe('Regular expressions; a command that matches one is refused'),
  secretPaths: Patterns.optional().describe('Further secret files and folders'),
  packs: oneOrMore(anyCase(PackName))
    .optional()
    .describe('Optional built-in specs. agent-workflow: workmux, bd and entire'),
  programs: z.record(z.string(), Tool).default({}).describe("Specs for the operator's own tools, by name"),
});
export type RuleSettings = z.infer<typeof RuleSettings>;
