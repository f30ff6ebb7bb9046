import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { gitPointerTarget } from '@shellgate/analyzer';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt, readSmallFile, realPath } from '../paths.ts';

export interface GitFolders {
  /** The top of the working tree. */
  readonly top: string;
  /** Holds HEAD and the index. */
  readonly gitFolder: string;
  /** Holds objects, refs, hooks and the config. It differs from `gitFolder` in a linked worktree. */
  readonly commonFolder: string;
}

/** The repository that `folder` lies in, found without running git. One that holds the whole home does not count. */
export function findRepository(folder: string, home: string): GitFolders | undefined {
  if (folder === home || dirname(folder) === folder) return undefined;
  return repositoryAt(folder) ?? findRepository(dirname(folder), home);
}

/** Gives the repository that holds a file, for many files at one moment: each folder is looked up once. */
export function repositoryFinder(home: string): (path: string) => GitFolders | undefined {
  const byFolder = new Map<string, GitFolders | undefined>();
  return (path) => {
    const folder = dirname(path);
    if (!byFolder.has(folder)) byFolder.set(folder, findRepository(folder, home));
    return byFolder.get(folder);
  };
}

export function repositoryAt(top: string): GitFolders | undefined {
  const dotGit = join(top, '.git');
  const entry = entryAt(dotGit);
  if (entry?.isDirectory()) return entryAt(join(dotGit, 'HEAD')) && { top, gitFolder: dotGit, commonFolder: dotGit };
  const pointer = entry?.isFile() && gitPointerTarget(readSmallFile(dotGit));
  if (!pointer) return undefined;
  // A command could have written the pointer, so the folder that it names must point back.
  const gitFolder = realPath(resolve(top, pointer));
  const named = (text = '') => realPath(resolve(gitFolder, text.trim()));
  const pointsAt = (file: string) => named(readSmallFile(join(gitFolder, file)));
  const commonFolder = dirname(dirname(gitFolder));
  if (pointsAt('gitdir') === dotGit && pointsAt('commondir') === commonFolder) return { top, gitFolder, commonFolder };
  const worktree = /^[^\S\r\n]*worktree\s*=(.+)/m.exec(readSmallFile(join(gitFolder, 'config')))?.[1];
  return named(worktree) === top ? { top, gitFolder, commonFolder: gitFolder } : undefined;
}

/** The linked worktrees whose own `.git` file agrees. */
export function worktreesOf({ commonFolder }: GitFolders): string[] {
  const records = join(commonFolder, 'worktrees');
  return (attempt(() => readdirSync(records)) ?? [])
    .map((name) => dirname(resolve(records, name, readSmallFile(join(records, name, 'gitdir')).trim())))
    .filter((top) => repositoryAt(top)?.commonFolder === commonFolder);
}

/** Remotes that are folders on this machine. */
export function localRemotes({ top, commonFolder }: GitFolders): string[] {
  const urls = readSmallFile(join(commonFolder, 'config')).matchAll(
    /^[^\S\r\n]*(?:push)?url\s*=\s*(?:file:\/\/)?([./].*?)\s*$/gm,
  );
  return [...urls].flatMap(([, path = '']) => gitFoldersAt(realPath(resolve(top, path))));
}

/** The git folder of the repository at `path`, bare or not. */
export function gitFoldersAt(path: string): string[] {
  return [path, join(path, '.git')].filter((one) => entryAt(join(one, 'HEAD')) && entryAt(join(one, 'objects')));
}
