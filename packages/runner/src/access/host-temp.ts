import { dirname } from 'node:path';
import { isTemporary, TEMP_FOLDERS } from '../confinement/plan.ts';
import { entryAt, isWithinAny, nearestFolder, realPath, rootOf } from '../paths.ts';
import { type Grantee, isWorktreeChange } from './grants.ts';

/**
 * What the host has in its temp folders that the command means to change. Only a person can allow that, and the
 * session's own temp folder must not take the change in its place unnoticed.
 */
export function hostTempTargets({ plan, identity, inOwnTemp }: Grantee): string[] {
  if (plan.approved) return [];
  const trees = plan.changes.filter((change) => isWorktreeChange(change, plan)).map(rootOf);
  const targets = plan.changes.flatMap((change) => {
    if (isWithinAny(rootOf(change), trees)) return [];
    const path = realPath(rootOf(change));
    if (TEMP_FOLDERS.includes(path) || !isTemporary(path, plan.workspace, identity.home) || inOwnTemp(path)) return [];
    const takesFolder = change.kind === 'delete' && change.match === 'exact' && !TEMP_FOLDERS.includes(dirname(path));
    const target = entryAt(path) && !takesFolder ? path : nearestFolder(path);
    return TEMP_FOLDERS.includes(target) || inOwnTemp(target) ? [] : [target];
  });
  return [...new Set(targets)];
}
