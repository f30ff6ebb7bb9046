import { foldersUpTo } from '../../../paths/path.ts';
import type { Call } from '../../../spec/index.ts';

export function foldersUpward({ cwd, context }: Call): string[] {
  return foldersUpTo(cwd, context.workspace);
}
