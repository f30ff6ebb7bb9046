import { basename, join } from 'node:path';
import { type Confinement, isGitsOwn } from '../confinement/plan.ts';
import {
  findRepository,
  type GitFolders,
  gitFoldersAt,
  localRemotes,
  repositoryAt,
  worktreesOf,
} from '../git/repository.ts';
import { entryAt, foldersBetween, isWithin, readSmallFile, rootOf } from '../paths.ts';

/** A section, a comment, or one of the settings that `git init` and `git clone` write. None names a program. */
const PLAIN_CONFIG_LINE =
  /^\s*(?!\s)(\[[^\]]*\]|[#;].*|(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|worktree|active|url|fetch|remote|merge|rebase|name|email)\s*=[^\\]*)?\s*$/i;

/** Git needs a whole working tree and its own folders, also where the command names only a part of them. */
export function gitGrants(
  plan: Confinement,
  repository: GitFolders | undefined,
  cwd: string,
  home: string,
): { read: string[]; written: string[]; pushedTo: string[] } {
  const outside = plan.unseenCode ? [] : plan.reads.map(rootOf).filter((path) => !isWithin(path, plan.workspace));
  const others = outside.filter((path) => entryAt(path)?.isDirectory()).map((folder) => findRepository(folder, home));
  const read = [repository, ...others].flatMap((found) => (found ? [found.top, found.commonFolder] : []));
  const remotes = plan.network.services.includes('git') ? remotesInUse(plan, cwd, home) : [];
  const isPushTarget = (path: string) => plan.pushTargets.some((target) => target.includes(basename(path)));
  const named = plan.reads.map(rootOf).filter(isPushTarget).flatMap(gitFoldersAt);
  const pushedTo = plan.pushTargets.length > 0 ? [...remotes, ...named] : [];
  return {
    read: [...read, ...remotes, ...otherTrees(plan, repository, cwd)],
    written: repository && plan.git !== 'read' ? [repository.commonFolder] : [],
    pushedTo: pushedTo.filter((folder) => folder !== repository?.commonFolder),
  };
}

/** The worktrees that the command goes to. Of the others it sees the `.git` file, or git would prune them as lost. */
function otherTrees(plan: Confinement, repository: GitFolders | undefined, cwd: string): string[] {
  const visited = plan.worktrees.filter((tree) => isWithin(cwd, tree) || plan.commandText.includes(basename(tree)));
  const asksGit = repository && (plan.git !== 'read' || plan.commandText.includes('worktree'));
  return [...visited, ...(asksGit ? worktreesOf(repository).map((top) => join(top, '.git')) : [])];
}

/** The local remotes of each repository that git runs in. */
function remotesInUse(plan: Confinement, cwd: string, home: string): string[] {
  const folders = new Set([cwd, ...plan.changes.filter(isGitsOwn).map(rootOf)]);
  return [...folders].flatMap((folder) => findRepository(folder, home) ?? []).flatMap(localRemotes);
}

/**
 * Any command may have created an inner repository. If git could be working in one whose config names a program, that
 * program is unseen code, though the verdict did not know it.
 */
export function allowingForPlantedConfig(plan: Confinement, cwd: string, own: GitFolders | undefined): Confinement {
  const isTrustedWithMore = plan.git !== 'read' || plan.network.services.length > 0;
  if (!isTrustedWithMore || !mayRunPlantedConfig(plan, cwd, own)) return plan;
  const narrowed = plan.approved ? {} : { revealed: [], network: { ...plan.network, services: [] } };
  return { ...plan, ...narrowed, unseenCode: true };
}

function mayRunPlantedConfig(plan: Confinement, cwd: string, own: GitFolders | undefined): boolean {
  const places = [cwd, ...[...plan.reads, ...plan.changes].map(rootOf)].filter((path) =>
    isWithin(path, plan.workspace),
  );
  const folders = new Set(places.flatMap((place) => [...foldersBetween(plan.workspace, place), place]));
  folders.delete(plan.workspace);
  return [...folders].some((folder) => {
    const isBare = entryAt(join(folder, 'HEAD')) !== undefined;
    if (!isBare && !entryAt(join(folder, '.git'))) return false;
    const gitFolder = isBare ? undefined : repositoryAt(folder)?.commonFolder;
    if (gitFolder && gitFolder === own?.commonFolder) return false;
    if (!gitFolder || entryAt(join(gitFolder, 'commondir'))) return true;
    const config = readSmallFile(join(gitFolder, 'config'));
    return config === '' || config.split('\n').some((line) => !PLAIN_CONFIG_LINE.test(line));
  });
}
