import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { attempt, realPath } from './paths.ts';
import type { RunnerOptions } from './port.ts';
import { Reaper } from './process/reaper.ts';
import { Scratch } from './process/scratch.ts';

export type Variables = Readonly<Record<string, string>>;

/** The service's own circumstances, which every run shares. */
export interface Host extends RunnerOptions {
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly scratch: Scratch;
  readonly reaper: Reaper;
}

export function openHost({ environment = process.env, ...options }: RunnerOptions): Host {
  const scratch = new Scratch();
  return { ...options, environment, stateFolder: realPath(options.stateFolder), scratch, reaper: new Reaper(scratch) };
}

const SYSTEM_PROGRAM_FOLDERS = ['/usr/bin', '/bin', '/usr/local/bin'];

export function searchPath({ environment }: Pick<Host, 'environment'>): string[] {
  return environment.PATH?.split(delimiter).filter(isAbsolute) ?? SYSTEM_PROGRAM_FOLDERS;
}

/** For programs that run outside the sandbox. The system's copy comes first, as PATH may lead into a workspace. */
export function findProgram(
  name: string,
  host: Pick<Host, 'environment'> = { environment: process.env },
): string | undefined {
  return [...SYSTEM_PROGRAM_FOLDERS, ...searchPath(host)].map((folder) => join(folder, name)).find(isExecutable);
}

export function isExecutable(path: string): boolean {
  return attempt(() => accessSync(path, constants.X_OK) ?? true) ?? false;
}
