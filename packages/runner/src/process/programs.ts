import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt, foldersBetween } from '../paths.ts';

const SYSTEM_PROGRAM_FOLDERS = ['/usr/bin', '/bin', '/usr/local/bin'];

export function searchPath(path: string | undefined): string[] {
  return path?.split(delimiter).filter(isAbsolute) ?? SYSTEM_PROGRAM_FOLDERS;
}

/** For programs that run outside the sandbox. A project's folders are passed over: commands can write there. */
export function findProgram(
  name: string,
  folders = [...SYSTEM_PROGRAM_FOLDERS, ...searchPath(process.env.PATH)],
): string | undefined {
  return folders
    .map((folder) => join(folder, name))
    .find((path) => attempt(() => accessSync(path, constants.X_OK) ?? true) && !isInProject(path));
}

function isInProject(path: string): boolean {
  const marks = ['.git', 'package.json', 'pyvenv.cfg'];
  return foldersBetween('/', path).some((folder) => marks.some((mark) => entryAt(join(folder, mark))));
}
