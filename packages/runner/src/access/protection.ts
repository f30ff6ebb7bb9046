import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { RUNS_LATER_IN_WORKSPACE } from '@shellgate/analyzer';
import { attempt } from '@shellgate/protocol/plain';
import { type Confinement, isGitsOwn, isOneFile } from '../confinement/plan.ts';
import type { GitFolders } from '../git/repository.ts';
import { entryAt, isWithin, readSmallFile, rootOf } from '../paths.ts';
import { isOpened, type Lock } from './locks.ts';

const MAX_SUBMODULE_DEPTH = 8;
const INSIDE_GIT = RUNS_LATER_IN_WORKSPACE.filter((path) => path.startsWith('.git/')).map((path) => path.slice(5));
const HOOK_FOLDERS = ['.husky', '.githooks'];

/** What runs later and lies in a working tree. */
export const SETTINGS = RUNS_LATER_IN_WORKSPACE.filter((path) => !path.startsWith('.git/'));

/** Whether the command may create files that the verdict knew nothing of. */
export function mayPlant(plan: Confinement): boolean {
  const fillsTree = plan.changes.some((one) => one.kind === 'write' && one.change === 'content' && one.recursive);
  return plan.unseenCode || fillsTree || appliesPatch(plan);
}

/** Paths whose content would run later, outside any sandbox. */
export function runsLater(plan: Confinement, repositories: readonly GitFolders[]): Lock[] {
  const configurable = plan.git === 'config' ? changedByGit(plan, repositories) : [];
  const tops = new Set([plan.workspace, ...repositories.map(({ top }) => top)]);
  const locks = [
    ...[...tops].flatMap((top) =>
      SETTINGS.map(
        (name): Lock => ({ path: join(top, name), kind: HOOK_FOLDERS.includes(name) ? 'hooks' : 'settings', top }),
      ),
    ),
    ...repositories.flatMap((repository) =>
      ofRepository(repository, plan, configurable.includes(repository.commonFolder)),
    ),
  ];
  const withHooks = repositories.filter((repository) => installsHooks(plan, repository)).map(({ top }) => top);
  const updatedByGit = isGitAlone(plan);
  const planting = mayPlant(plan);
  return locks.filter(({ path, kind, top }) => {
    if (top !== undefined && (updatedByGit || (kind === 'hooks' && withHooks.includes(top)))) return false;
    return (planting || entryAt(path)) && !isOpened(path, plan);
  });
}

/** Leave to write git's hooks is leave to install them, wherever the tool keeps them. */
export function installsHooks(plan: Confinement, { commonFolder }: GitFolders): boolean {
  return plan.approved && isOpened(join(commonFolder, 'hooks'), plan);
}

/** Git by itself may update a working tree's settings: a checkout that could not would stop between branches. */
function isGitAlone(plan: Confinement): boolean {
  const others = plan.changes.filter((change) => !isGitsOwn(change) && change.kind !== 'discard');
  return !mayPlant(plan) && others.length < plan.changes.length && others.every(isOneFile);
}

/** Unseen code may have written the patch. */
function appliesPatch({ git, commandText }: Confinement): boolean {
  return git !== 'read' && /\bgit\b[^\n;&|]{0,500}\s(apply|am)(\s|$)/.test(commandText.replace(/'[^']*'|"[^"]*"/g, ''));
}

/** The git folders of the repositories that git runs in: for each of its folders, the innermost. */
function changedByGit({ changes }: Confinement, repositories: readonly GitFolders[]): string[] {
  const innermostFirst = repositories.toSorted((a, b) => b.top.length - a.top.length);
  return changes
    .filter((change) => change.kind === 'discard' || isGitsOwn(change))
    .flatMap((change) => innermostFirst.find(({ top }) => isWithin(rootOf(change), top))?.commonFolder ?? []);
}

function ofRepository({ top, gitFolder, commonFolder }: GitFolders, plan: Confinement, configurable: boolean): Lock[] {
  const config = readSmallFile(join(commonFolder, 'config'));
  const named = (key: string) => [...config.matchAll(new RegExp(`^[^\\S\\r\\n]*${key}\\s*=\\s*"?([^"\\n]+)`, 'gim'))];
  const hooks = named('hooksPath').map(([, path = '']) => resolve(top, path.trim()));
  const included = named('path').map(([, path = '']) => resolve(commonFolder, path.trim()));
  const isNamed = plan.changes.some((change) => isWithin(rootOf(change), commonFolder));
  return [
    ...(gitFolder === join(top, '.git') ? [] : [{ path: join(top, '.git'), kind: 'git', top } as const]),
    ...hooks.filter((path) => !isWithin(top, path)).map((path): Lock => ({ path, kind: 'hooks', top })),
    ...included.map((path): Lock => ({ path, kind: 'settings', top })),
    ...(plan.git === 'read' && !isNamed ? [{ path: commonFolder, kind: 'history' } as const] : []),
    ...ofGitFolder(commonFolder, plan, configurable),
  ];
}

export function ofGitFolder(folder: string, plan: Confinement, configurable: boolean, depth = 0): Lock[] {
  const own = INSIDE_GIT.filter((name) => !name.startsWith('config') || !configurable).map((name) =>
    join(folder, name),
  );
  const inWorktrees = (plan.unseenCode ? subfolders(join(folder, 'worktrees')) : []).flatMap((worktree) =>
    ['commondir', 'gitdir', 'config.worktree'].map((name) => join(worktree, name)),
  );
  return [
    ...[...own, ...inWorktrees].map((path): Lock => ({ path, kind: path.endsWith('/hooks') ? 'hooks' : 'git' })),
    ...submodules(join(folder, 'modules'), depth).flatMap((inner) => ofGitFolder(inner, plan, configurable, depth + 1)),
  ];
}

/** A submodule's name may hold slashes. */
function submodules(folder: string, depth: number): string[] {
  if (depth > MAX_SUBMODULE_DEPTH) return [];
  return subfolders(folder).flatMap((path) => (entryAt(join(path, 'HEAD')) ? [path] : submodules(path, depth + 1)));
}

function subfolders(folder: string): string[] {
  const entries = (entryAt(folder) && attempt(() => readdirSync(folder, { withFileTypes: true }))) ?? [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
}
