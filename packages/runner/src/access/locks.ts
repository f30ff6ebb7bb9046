import type { ChangeEffect } from '@shellgate/protocol';
import { type Confinement, isGitsOwn } from '../confinement/plan.ts';
import { entryAt, foldersBetween, isWithin, reaches, realPathFinder, rootOf } from '../paths.ts';

/** A file or folder, there or not, that the command may not change although it lies in a writable tree. */
export interface Lock {
  readonly path: string;
  /**
   * settings, hooks, git: what is in it runs later. history: the rest of a git folder. unsaved: no checkpoint has it.
   * gate: the gate's own. secret: it is hidden.
   */
  readonly kind: 'settings' | 'hooks' | 'git' | 'history' | 'unsaved' | 'gate' | 'secret';
  /** The working tree that it belongs to. */
  readonly top?: string;
}

/** Whether the verdict allowed a change to this very path. Writing to a whole tree does not count. */
export function isOpened(path: string, { changes, approved, unseenCode }: Confinement): boolean {
  return changes.some((change) => {
    if (change.kind === 'install' || isGitsOwn(change)) return false;
    if (isWithin(rootOf(change), path)) return !unseenCode || approved || (isNeeded(change) && change.path === path);
    if (unseenCode && !approved) return false;
    if (change.kind === 'discard')
      return !unseenCode && !/\/\.git(\/|$)/.test(path) && reaches({ ...change, recursive: true }, path);
    return reaches({ ...change, recursive: change.kind === 'delete' && change.recursive }, path);
  });
}

/** Whether the verdict allowed the removal of this path, or of a folder that holds it. */
export function isRemovable(path: string, { changes }: Confinement): boolean {
  return changes.some((change) => change.kind === 'delete' && reaches({ ...change, recursive: true }, path));
}

/** A protected path may be a link, or lie behind one. Then both the link and what it leads to are protected. */
export function throughLinks(locks: readonly Lock[], workspace: string): Lock[] {
  const realPath = realPathFinder();
  return locks.flatMap((lock) => {
    const real = realPath(lock.path);
    if (real === lock.path) return lock;
    const links = [...foldersBetween('/', lock.path), lock.path].filter((path) => entryAt(path)?.isSymbolicLink());
    return [...links, ...(isWithin(workspace, real) ? [] : [real])].map((path) => ({ ...lock, path }));
  });
}

function isNeeded(change: ChangeEffect): boolean {
  return change.kind === 'write' && change.needed === true;
}
