import type { ChangeSummary, FileChange } from '@shellgate/protocol';
import { gitFolderOf, OUTER_GIT } from '../git/places.ts';
import { printable } from '../names.ts';
import type { Change } from '../store/entry.ts';

const MAX_LISTED_CHANGES = 1000;

/** The changes as a person counts them: a repository is one, and a folder counts only when nothing in it does. */
export function filesAmong(changes: readonly Change[]): Change[] {
  const files = changes.filter(({ path, guard, git }) => !guard && !git && !gitFolderOf(path));
  return files.filter(({ path, from, to }, index) => (from && to) || !files[index + 1]?.path.startsWith(`${path}/`));
}

export function fileChangeOf({ path, from, to }: Change): FileChange {
  return { path: printable(path), change: from && to ? 'modified' : from ? 'deleted' : 'added' };
}

export function summaryOf(all: readonly Change[]): ChangeSummary {
  const files = filesAmong(all);
  const wholes = new Set(all.map(({ path }) => path));
  const isTold = ({ path, git, guard, soft }: Change) =>
    git ? !guard && (!soft || git.role === 'ref') && !path.includes('/logs/') : !wholes.has(gitFolderOf(path) ?? path);
  const git = all.filter(isTold).map((change) => ({ ...fileChangeOf(change), path: labelOf(change) }));
  const isSilent = files.length + git.length === 0 && all.some(({ guard }) => !guard);
  const told = isSilent ? [{ path: 'objects and logs', change: 'modified' } as const] : git;
  return {
    changes: files.slice(0, MAX_LISTED_CHANGES).map(fileChangeOf),
    ...(told.length > 0 && { git: told.slice(0, MAX_LISTED_CHANGES) }),
    total: files.length + told.length,
  };
}

/** The workspace's own repository needs no naming: `refs/heads/main`, `index`. */
export function labelOf({ path }: Pick<Change, 'path'>): string {
  const own = ['.git/', `${OUTER_GIT}/`].find((folder) => path.startsWith(folder));
  return printable(path.slice(own?.length));
}
