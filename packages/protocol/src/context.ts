import * as z from 'zod';
import { MAX_PATH_LENGTH } from './limits.ts';
import { describedSystem } from './systems.ts';

export const Os = z.enum(['linux', 'darwin', 'win32']);
export type Os = z.infer<typeof Os>;

export const Shell = z.enum(['bash', 'sh', 'zsh', 'powershell', 'cmd']);
export type Shell = z.infer<typeof Shell>;

export const PathText = z
  .string()
  .min(1)
  .max(MAX_PATH_LENGTH)
  .refine((path) => !path.includes('\0'), 'contains a NUL byte');

const OsDescription = z
  .string()
  .max(100)
  .refine(
    (text) => describedSystem(text) !== undefined,
    'must be linux, darwin, win32 or a description such as "Windows 10"',
  )
  .describe('linux, darwin, win32, or a description such as "Windows 10" or "Linux Ubuntu 22.04"');

/** Where a command would run, as the caller states it. */
export const RequestContext = z.strictObject({
  os: OsDescription.optional(),
  shell: Shell.optional(),
  cwd: PathText.optional(),
  workspace: PathText.optional(),
  home: PathText.optional(),
});
export type RequestContext = z.infer<typeof RequestContext>;

export const Platform = z.object({
  os: Os,
  shell: Shell,
  version: z.string().optional(),
  distribution: z.string().optional(),
});
export type Platform = z.infer<typeof Platform>;

/** A context with its defaults filled in. Paths are absolute and use forward slashes; an unknown home is `~`. */
export const Context = Platform.extend({
  cwd: z.string(),
  workspace: z.string().optional().describe('Absent when the folder can never be a workspace, such as a home folder'),
  home: z.string(),
});
export type Context = z.infer<typeof Context>;
