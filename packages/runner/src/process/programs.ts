import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { attempt } from '../paths.ts';

const SYSTEM_PROGRAM_FOLDERS = ['/usr/bin', '/bin', '/usr/local/bin'];

export function searchPath(path: string | undefined): string[] {
  return path?.split(delimiter).filter(isAbsolute) ?? SYSTEM_PROGRAM_FOLDERS;
}

/** For programs that run outside the sandbox. The system's copy comes first, as PATH may lead into a workspace. */
export function findProgram(name: string): string | undefined {
  return [...SYSTEM_PROGRAM_FOLDERS, ...searchPath(process.env.PATH)]
    .map((folder) => join(folder, name))
    .find((path) => attempt(() => accessSync(path, constants.X_OK) ?? true));
}
