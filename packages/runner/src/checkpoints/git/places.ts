import type { GitFolders } from '../../git/repository.ts';

/** The name, in a snapshot, of a git folder outside the workspace. No file can have it. */
export const OUTER_GIT = '\0git';

const IN_GIT_FOLDER = new RegExp(`^(?:${OUTER_GIT}|(?:.*?/)??\\.git)(?=/)`, 's');

/** Where a workspace's snapshots are on disk. */
export interface SnapshotLocation {
  readonly workspace: string;
  readonly outerGit?: GitFolders;
}

export function absolute({ workspace, outerGit }: SnapshotLocation, path: string): string {
  if (!path.startsWith(OUTER_GIT)) return `${workspace}/${path}`;
  if (!outerGit) throw new Error("git's folder is no longer there");
  return outerGit.commonFolder + path.slice(OUTER_GIT.length);
}

/** The outermost git folder that holds the path. */
export function gitFolderOf(path: string): string | undefined {
  return path.includes('git/') ? IN_GIT_FOLDER.exec(path)?.[0] : undefined;
}

export function isInGitFolder(path: string): boolean {
  return gitFolderOf(path) !== undefined;
}

export function isObjectPath(path: string): boolean {
  const inner = path.slice(gitFolderOf(path)?.length ?? path.length);
  return inner.includes('/objects/') && !inner.includes('/refs/');
}
