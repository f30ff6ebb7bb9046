import { isWithin, parentOf } from '../../../paths/path.ts';
import type { Call } from '../../../spec/index.ts';

const MOST_LEVELS = 12;

/** The working folder and those above it in the workspace, nearest first: where tools look for their files. */
export function foldersUpward({ cwd, context }: Call): string[] {
  const folders = [cwd];
  const top = context.workspace ?? cwd;
  for (let folder = cwd; folder !== top && isWithin(folder, top) && folders.length < MOST_LEVELS; ) {
    folder = parentOf(folder);
    folders.push(folder);
  }
  return folders;
}
