import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Change, type Confinement, isTemporary, TEMP_FOLDERS } from '../confinement/plan.ts';
import { attempt, entryAt, foldersBetween, isWithin, realPath, rootOf } from '../paths.ts';
import type { Identity } from '../process/identity.ts';
import { handOver } from '../process/scratch.ts';

export interface Grantee {
  readonly plan: Confinement;
  readonly identity: Identity;
  readonly cwd: string;
  /** Whether the session's temp folder has its own file at this path. */
  readonly inOwnTemp: (path: string) => boolean;
}

/** What the plan's reads need from the host, as the command spells it. */
export function readGrants({ plan, identity, inOwnTemp }: Grantee): string[] {
  const written = plan.changes.map(rootOf);
  const isSessions = (path: string) =>
    TEMP_FOLDERS.includes(path) || inOwnTemp(path) || written.some((other) => isWithin(other, path));
  return plan.reads
    .map(rootOf)
    .filter((path) => !(isTemporary(path, plan.workspace, identity.home) && isSessions(path)));
}

/** What the plan's changes need outside the workspace. */
export function writeGrants({ plan, identity, inOwnTemp }: Grantee): string[] {
  return plan.changes.flatMap((change) => {
    const named = rootOf(change);
    const path = realPath(named);
    // Only a person can send a write through a link and out of the workspace.
    if (isWithin(path, plan.workspace) || (isWithin(named, plan.workspace) && !plan.approved)) return [];
    if (isTemporary(path, plan.workspace, identity.home) && (!plan.approved || inOwnTemp(path))) return [];
    const folder = nearestFolder(path);
    if (TEMP_FOLDERS.includes(path) || (TEMP_FOLDERS.includes(folder) && !entryAt(path))) return [];
    if (plan.unseenCode || TEMP_FOLDERS.includes(folder))
      return entryAt(path) || create(path, change, identity) ? [path] : [];
    // Understood programs create, replace and remove their target, which takes its folder.
    const staysInPlace = entryAt(path)?.isDirectory() && (change.kind !== 'delete' || change.match !== 'exact');
    return staysInPlace ? [path] : [folder, nearestFolder(named)];
  });
}

function nearestFolder(path: string): string {
  return realPath(foldersBetween('/', path).findLast(entryAt) ?? '/');
}

/** Unseen code gets the target alone and not its neighbours, so the target has to exist beforehand. */
function create(path: string, change: Change, identity: Identity): boolean {
  if (change.kind !== 'write' || !mayCreateIn(nearestFolder(path), identity)) return false;
  const isFile = change.change === 'content' && change.match === 'exact' && !change.recursive;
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
  return !switchTo || entryAt(folder)?.uid === switchTo.uid;
}
