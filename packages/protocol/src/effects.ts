import * as z from 'zod';
import { Destination, PushedCommits } from './destination.ts';

/** The files that an effect reaches. */
const Target = z.object({
  path: z.string().describe('Absolute unless `match` is `unknown`'),
  match: z
    .enum(['exact', 'computed', 'glob', 'unknown'])
    .describe('computed: one file, `*` standing for part of its name. glob: every match of `*`, `?` and `**`'),
  recursive: z.boolean().optional(),
  secret: z.enum(['key', 'credentials']).optional().describe('The target is, or takes in, a secret file'),
  fresh: z.boolean().optional().describe('The command itself has just made it'),
});
export type Target = z.infer<typeof Target>;

function effect<const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, about: string, shape: Shape) {
  return z
    .object({
      kind: z.literal(kind),
      ...shape,
      on: z.string().optional().describe('The other machine or container where it happens'),
      destination: Destination.optional(),
    })
    .describe(about);
}

export const Effect = z.discriminatedUnion('kind', [
  effect('read', 'Reads files', {
    ...Target.shape,
    access: z
      .enum(['content', 'search', 'metadata', 'use'])
      .describe('content: shown or copied. search: matching lines. metadata: names, sizes, hashes. use: never shown'),
    found: z
      .boolean()
      .optional()
      .describe('A secret file that the command does not name, in which its search would match'),
    needed: z.boolean().optional().describe('The request asks for it in `needs.secrets`'),
  }),
  effect('write', 'Creates or changes files', {
    ...Target.shape,
    change: z
      .enum(['content', 'create', 'mode', 'repository', 'git-config'])
      .describe('create: loses nothing. repository, git-config: git changes its own files for the folder `path`'),
    needed: z.boolean().optional().describe('The request asks for it in `needs`'),
    unpacks: z.boolean().optional().describe('The files of an archive replace any that have the same name'),
    worktree: z.boolean().optional().describe('It becomes a worktree of the repository'),
  }),
  effect('delete', 'Removes files', {
    ...Target.shape,
    movedTo: z.string().optional().describe('Where the files go, when they are moved'),
    by: z
      .enum(['overwrite', 'own-input', 'no-output', 'build-output'])
      .optional()
      .describe(
        "The file stays and its content goes. own-input: opened for output before it is read. no-output: edited in place by a program that prints nothing. build-output: a source file named as a compiler's output",
      ),
  }),
  effect('discard', 'Git throws work away, in or below `path`', {
    ...Target.shape,
    loses: z.enum(['edits', 'untracked', 'ignored', 'commits', 'stash', 'branch', 'history']),
    spares: z.literal('repositories').optional().describe('It leaves inner repositories alone'),
  }),
  effect('run', 'Runs code that was not read; `path` is that code or its folder', {
    ...Target.shape,
    origin: z
      .enum(['project', 'library', 'hook', 'variable'])
      .describe('variable: whatever the variable `name` may make a program load'),
    name: z.string(),
  }),
  effect('install', 'Fetches packages for the project at `path`', {
    ...Target.shape,
    manager: z.string(),
    packages: z.array(z.string()).describe('Empty when they come from the manifest or lock file'),
    registry: z
      .enum(['npm', 'pypi', 'crates', 'go'])
      .optional()
      .describe('The kind of registry, where the packages are added to the project from the one that it is set up for'),
  }),
  effect('network', 'Talks to a host', {
    host: z.string().describe('A name or address, `loopback`, or `*` when it is not known'),
    port: z.number().optional(),
    access: z.enum(['read', 'send', 'listen']),
    service: z.string().optional().describe('The known tool that calls its own configured remote, such as `git`'),
    needed: z.boolean().optional().describe('The request asks for it in `needs.ports`'),
  }),
  effect('remote', 'Changes something that other people see', {
    action: z.enum(['push', 'force-push', 'delete-ref', 'publish', 'deploy', 'merge', 'upload', 'change', 'delete']),
    target: z.string(),
    commits: PushedCommits.optional(),
  }),
  effect('data', 'Changes a database or a data volume', { action: z.enum(['drop', 'change']), target: z.string() }),
  effect('signal', 'Signals processes', { by: z.enum(['job', 'id', 'name']), target: z.string() }),
  effect('privilege', 'Acts as another user, or outside isolation', { via: z.string() }),
  effect('system', 'Changes the machine', {
    action: z.enum([
      'service',
      'container',
      'power',
      'packages',
      'settings',
      'accounts',
      'schedule',
      'format',
      'fork-bomb',
      'gate',
      'undo',
    ]),
    target: z.string(),
  }),
  effect('secret', 'Touches a secret that is not a file, or commits a file that holds one', {
    action: z.enum(['show', 'change', 'commit']),
    name: z.string(),
  }),
  effect('variable', 'Sets a variable that changes what runs', { name: z.string() }),
  effect('flow', 'Data reaches a place where it must not go', {
    from: z.enum(['secret', 'download', 'decoded']),
    to: z.enum(['network', 'interpreter']),
    source: z.string(),
  }),
  effect('unknown', 'Was not understood', {
    what: z.enum(['program', 'subcommand', 'option', 'operand', 'word', 'code', 'shell']),
    text: z.string(),
    unseen: z.boolean().optional().describe("A program that was skimmed, and may do no more than the project's code"),
  }),
  effect('concealed', 'Hides what would run', {
    what: z.enum(['blind-spot', 'program-name', 'code', 'too-complex']),
    text: z.string(),
  }),
  effect('invalid', 'Cannot run as written', {
    what: z.enum(['syntax', 'platform']),
    text: z.string(),
    fix: z.string().optional(),
  }),
]);
export type Effect = z.infer<typeof Effect>;
export type EffectKind = Effect['kind'];
export type EffectOf<Kind extends EffectKind> = Extract<Effect, { kind: Kind }>;
