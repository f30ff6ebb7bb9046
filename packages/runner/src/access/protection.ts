import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { RUNS_LATER_IN_WORKSPACE } from '@shellgate/analyzer/paths/places';
import { attempt } from '@shellgate/protocol/attempt';
import { type Confinement, isGitsOwn, isOneFile } from '../confinement/plan.ts';
import type { Repository } from '../git/repository.ts';
import type { Tracked } from '../git/tracked.ts';
import { entryAt, foldersBetween, isWithin, reaches, readSmallFile, rootOf } from '../paths.ts';
import type { Placeholder } from './placeholders.ts';

const MAX_SUBMODULE_DEPTH = 8;
const OUTSIDE_GIT = RUNS_LATER_IN_WORKSPACE.filter((path) => !path.startsWith('.git/'));
/** A `commondir` would send the host's git to another config; `.` sends it nowhere. */
const GIT_FILE_PLACEHOLDERS: Readonly<Record<string, string>> = {
  commondir: '.\n',
  'config.worktree': '',
  'info/attributes': '',
};
const INSIDE_GIT = RUNS_LATER_IN_WORKSPACE.filter((path) => path.startsWith('.git/')).map((path) => path.slice(5));

/** Paths whose content would run later, outside any sandbox. Each says what stands in for it while it is missing. */
export function runsLater(plan: Confinement, repositories: readonly Repository[]): Placeholder[] {
  const { workspace } = plan;
  const mayInit = plan.git !== 'read' || repositories.some(({ top }) => top === workspace);
  const configurable = plan.git === 'config' ? changedByGit(plan, repositories) : [];
  const paths = [
    ...OUTSIDE_GIT.map((path) => ({ path: join(workspace, path) })),
    ...(mayInit ? [] : [{ path: join(workspace, '.git') }]),
    ...repositories.flatMap((repository) =>
      ofRepository(repository, plan, configurable.includes(repository.commonFolder)),
    ),
  ];
  return paths.filter(({ path }) => !isOpened(path, plan));
}

/** Git itself may update the ones that it tracks: a checkout that could not would stop half-way between branches. */
export async function lessWhatGitUpdates(
  paths: readonly Placeholder[],
  { unseenCode, changes }: Confinement,
  repository: Repository | undefined,
  tracked: Tracked,
): Promise<readonly Placeholder[]> {
  const others = changes.filter((change) => !isGitsOwn(change) && change.kind !== 'discard');
  const isGitAlone = !unseenCode && others.length < changes.length && others.every(isOneFile);
  const isCandidate = ({ path }: Placeholder) => !path.includes('/.git/') && !path.endsWith('/.git') && entryAt(path);
  if (!repository || !isGitAlone || !paths.some(isCandidate)) return paths;
  const { files, folders } = await tracked.index(repository);
  return paths.filter(({ path }) => !files.has(path) && !folders.has(path));
}

/** Whether the verdict allowed a change to this very path. Writing to a whole tree does not count. */
export function isOpened(path: string, { changes, approved, unseenCode }: Confinement): boolean {
  if (unseenCode && !approved) return false;
  return changes.some((change) => {
    if (change.kind === 'install' || isGitsOwn(change)) return false;
    if (isWithin(rootOf(change), path)) return true;
    if (change.kind === 'discard')
      return !unseenCode && !path.includes('/.git/') && reaches({ ...change, recursive: true }, path);
    return reaches({ ...change, recursive: change.kind === 'delete' && change.recursive }, path);
  });
}

/** The git folders of the repositories that git runs in: for each of its folders, the innermost. */
function changedByGit({ changes }: Confinement, repositories: readonly Repository[]): string[] {
  const innermostFirst = repositories.toSorted((a, b) => b.top.length - a.top.length);
  return changes
    .filter((change) => change.kind === 'discard' || isGitsOwn(change))
    .flatMap((change) => innermostFirst.find(({ top }) => isWithin(rootOf(change), top))?.commonFolder ?? []);
}

function ofRepository(
  { top, gitFolder, commonFolder }: Repository,
  plan: Confinement,
  configurable: boolean,
): Placeholder[] {
  const config = readSmallFile(join(commonFolder, 'config'));
  const hooksPath = /^[^\S\r\n]*hooksPath\s*=\s*"?([^"\n]+)/im.exec(config)?.[1]?.trim();
  const hooks = hooksPath === undefined ? top : resolve(top, hooksPath);
  const inWorkTree = [
    ...(gitFolder === join(top, '.git') ? [] : [join(top, '.git')]),
    ...(hooks === top ? [] : [hooks]),
  ];
  const isNamed = plan.changes.some((change) => isWithin(rootOf(change), commonFolder));
  const inGit =
    plan.git === 'read' && !isNamed ? [{ path: commonFolder }] : ofGitFolder(commonFolder, plan, configurable);
  return [...inWorkTree.map((path) => ({ path })), ...inGit];
}

export function ofGitFolder(folder: string, plan: Confinement, configurable: boolean, depth = 0): Placeholder[] {
  const own = INSIDE_GIT.filter((name) => name !== 'config' || !configurable);
  const inWorktrees = subfolders(join(folder, 'worktrees')).flatMap((worktree) =>
    plan.unseenCode ? ['commondir', 'gitdir', 'config.worktree'].map((name) => placeholder(worktree, name)) : [],
  );
  const inSubmodules = submodules(join(folder, 'modules'), depth).flatMap((inner) =>
    ofGitFolder(inner, plan, configurable, depth + 1),
  );
  return [...own.map((name) => placeholder(folder, name)), ...inWorktrees, ...inSubmodules];
}

function placeholder(folder: string, name: string): Placeholder {
  return { path: join(folder, name), content: GIT_FILE_PLACEHOLDERS[name] };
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

/**
 * How to keep a missing path from being created: `hold` a placeholder at its first missing part or, in a settings
 * folder that other programs are reading meanwhile, `freeze` that folder.
 */
export function keepMissing(wanted: Placeholder, workspace: string): { hold: Placeholder } | { freeze: string } {
  const missing = foldersBetween('/', wanted.path).find((folder) => !entryAt(folder)?.isDirectory());
  if (missing) return entryAt(missing) ? { freeze: missing } : { hold: { path: missing } };
  const parent = dirname(wanted.path);
  const isSettingsFile = dirname(parent) === workspace && /\.(json|toml)$/.test(wanted.path);
  return isSettingsFile ? { freeze: parent } : { hold: wanted };
}
