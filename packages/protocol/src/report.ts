// What a caller on another machine says of its own workspace. Paths are relative to that workspace.
import * as z from 'zod';
import { PathText } from './context.ts';
import { RecordedDestination } from './destination.ts';
import { MAX_NESTING, MAX_REPORT } from './limits.ts';

const OUTSIDE = /^([a-z]:|[\\/~]$|~?[\\/])|(^|[\\/])\.\.([\\/]|$)/i;

const Name = PathText.refine((path) => !OUTSIDE.test(path), 'must be a relative path inside the workspace').refine(
  (path) => path.split(/[\\/]/).length <= MAX_NESTING,
  `is more than ${MAX_NESTING} folders deep`,
);
const Names = z.array(Name).max(MAX_REPORT.paths);

/** A record whose keys are checked here, because zod would say only that a key is invalid. */
function byName<Value extends z.ZodType>(value: Value, most: number) {
  return z.record(z.string(), value).check(({ value: record, issues }) => {
    const names = Object.keys(record);
    const refuse = (message: string, ...path: string[]) =>
      issues.push({ code: 'custom', message, path, input: record });
    if (names.length > most) return void refuse(`has more than ${most} entries`);
    for (const name of names) {
      const [fault] = Name.safeParse(name).error?.issues ?? [];
      if (fault) return void refuse(fault.message, name.slice(0, 200));
    }
  });
}

const Text = z
  .string()
  .refine((text) => Buffer.byteLength(text) <= MAX_REPORT.fileBytes, `is over ${MAX_REPORT.fileBytes / 1024} KiB`);

const Files = byName(Text, MAX_REPORT.files).refine(
  (files) => Object.values(files).reduce((sum, text) => sum + Buffer.byteLength(text), 0) <= MAX_REPORT.textBytes,
  `are over ${MAX_REPORT.textBytes / 1024} KiB together`,
);

export const GitState = z
  .strictObject({
    branch: z.string().optional().describe('Short for `branches` where git has its default settings'),
    modified: Names.optional().describe('Every file with uncommitted changes'),
    untracked: Names.optional().describe('Every file that git neither tracks nor ignores'),
    ignored: Names.optional().describe('Ignored files, and submodules. A whole folder ends with a slash'),
    tracked: Names.optional().describe('Committed files beyond those in `files`'),
    committed: Files.optional().describe('What modified manifests held in the last commit'),
  })
  .describe('The repository at the top of the workspace. Those of `files` that it does not name are committed');
export type GitState = z.infer<typeof GitState>;

export const PathEntry = z.union(
  [z.enum(['file', 'directory', 'listed', 'missing']), z.strictObject({ link: PathText })],
  { error: 'must be file, directory, listed, missing or { "link": target }' },
);
export type PathEntry = z.infer<typeof PathEntry>;

const ReportedBranches = z
  .strictObject({
    current: z.string().describe('Empty when HEAD is detached'),
    settings: z
      .array(z.tuple([z.string(), z.string()]).readonly())
      .max(MAX_REPORT.paths)
      .readonly()
      .describe("Git's settings that bear on a push, in order"),
    refs: z
      .record(z.string(), z.string())
      .describe('Each full ref name, with the ref that it stands for or an empty text'),
  })
  .describe('What decides where a push or a commit lands');

export const Report = z.object({
  files: Files.optional().describe('Workspace-relative path to content'),
  git: GitState.optional(),
  branches: ReportedBranches.optional(),
  inherited: z
    .record(z.string(), z.string())
    .optional()
    .describe("Those of the shell's variables by which tools choose a destination. One that is left out is not set"),
  destinations: z
    .array(RecordedDestination)
    .max(MAX_REPORT.files)
    .optional()
    .describe('Where calls land that the gate cannot resolve'),
  entries: byName(PathEntry, MAX_REPORT.paths)
    .optional()
    .describe(
      'What is at other paths. `listed` is a folder whose every entry is given, and a link gives its real path',
    ),
});
export type Report = z.infer<typeof Report>;

export const MissingFacts = z
  .object({
    files: z.array(z.string()).describe('Files whose text it would have read'),
    paths: z.array(z.string()).describe('Paths that may be a file, a folder, a link or nothing'),
    folders: z.array(z.string()).describe('Folders that it would have listed'),
    git: z.boolean(),
    branches: z.boolean(),
    inherited: z.boolean(),
  })
  .describe("What the gate would have looked at in the caller's workspace");
export type MissingFacts = z.infer<typeof MissingFacts>;

export const Reported = z
  .object({
    files: z.array(z.string()),
    env: z.array(z.string()),
    git: z.boolean(),
    destinations: z.boolean().optional().describe('Branches, clusters or other targets'),
    sha256: z.string().describe('Of all that was reported'),
  })
  .describe('The verdict rests on facts that the caller reported, which the gate could not check');
export type Reported = z.infer<typeof Reported>;
