import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { ChangeEffect } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { type Confinement, isTemporary, TEMP_FOLDERS } from '../confinement/plan.ts';
import { entryAt, foldersBetween, isWithin, isWithinAny, nearestFolder, realPath, rootOf } from '../paths.ts';
import type { Identity } from '../process/identity.ts';
import { handOver } from '../process/scratch.ts';

const FILE_NAME = /[^/]\.[a-z]\w{1,7}$|\/\.(\w+rc|\w*profile|gitconfig)$/i;

export interface Grantee {
  readonly plan: Confinement;
  readonly identity: Identity;
  readonly cwd: string;
  readonly command: readonly string[];
  /** Whether the session's temp folder has its own file at this path. */
  readonly inOwnTemp: (path: string) => boolean;
}

/** What the plan's reads need from the host, as the command spells it. */
export function readGrants({ plan, identity, inOwnTemp }: Grantee): string[] {
  const isSessions = (path: string) => TEMP_FOLDERS.includes(path) || inOwnTemp(path);
  return plan.reads
    .map(rootOf)
    .filter((path) => !(isTemporary(path, plan.workspace, identity.home) && isSessions(path)));
}

/** Git makes or removes a worktree there. Unlike other temp files, that has to happen on the host. */
export function isWorktreeChange(change: ChangeEffect, { worktrees }: Confinement): boolean {
  if (change.match !== 'exact' || change.recursive) return false;
  if (change.kind === 'delete') return worktrees.includes(change.path);
  const isFree = () => !entryAt(change.path) || attempt(() => readdirSync(change.path))?.length === 0;
  return change.kind === 'write' && change.worktree === true && isFree();
}

/** What the plan's changes need outside the workspace. */
export function writeGrants({ plan, identity, inOwnTemp }: Grantee): string[] {
  const needed = plan.changes.filter((change) => change.kind === 'write' && change.needed);
  // The command's own changes come first, as they tell whether a missing target is a file or a folder.
  return [...plan.changes.filter((change) => !needed.includes(change)), ...needed].flatMap((change) => {
    const named = rootOf(change);
    const path = realPath(named);
    // Only a person can send a write through a link and out of the workspace.
    if (isWithin(path, plan.workspace) || (isWithin(named, plan.workspace) && !plan.approved)) return [];
    const folder = nearestFolder(path);
    const isTopOfTemp = TEMP_FOLDERS.includes(folder);
    if (isTemporary(path, plan.workspace, identity.home)) {
      if (isWorktreeChange(change, plan) && !inOwnTemp(path) && path === named)
        return entryAt(path) || create(path, change, identity) ? [path] : [];
      const isSessions = inOwnTemp(path) || (isTopOfTemp && !entryAt(path));
      const meansHost = !isSessions || isWithinAny(named, needed.map(rootOf));
      if (!plan.approved || !meansHost || TEMP_FOLDERS.includes(path)) return [];
    }
    const removesTarget = change.kind === 'delete' && change.match === 'exact';
    if (plan.unseenCode || (isTopOfTemp && !removesTarget))
      return entryAt(path) || create(path, change, identity) ? [path] : [];
    // Understood programs create, replace and remove their target, which takes its folder.
    return entryAt(path)?.isDirectory() && !removesTarget ? [path] : [folder, nearestFolder(named)];
  });
}

/** Unseen code gets the target alone and not its neighbours, so the target has to exist beforehand. */
function create(path: string, change: ChangeEffect, identity: Identity): boolean {
  if (change.kind !== 'write' || !mayCreateIn(nearestFolder(path), identity)) return false;
  // `needs.write` takes files and folders alike.
  const isOne = change.needed ? FILE_NAME.test(path) : !change.recursive;
  const isFile = change.change === 'content' && change.match === 'exact' && isOne;
  const made = attempt(() => {
    const missing = [...foldersBetween('/', path), path].filter((part) => !entryAt(part));
    mkdirSync(isFile ? dirname(path) : path, { recursive: true });
    if (isFile) writeFileSync(path, '', { flag: 'wx' });
    return missing.map((part) => handOver(part, identity));
  });
  return made !== undefined;
}

/** Root must not create, for another user, what that user could not. */
function mayCreateIn(folder: string, { switchTo }: Identity): boolean {
  return !switchTo || entryAt(folder)?.uid === switchTo.uid || TEMP_FOLDERS.includes(folder);
}
