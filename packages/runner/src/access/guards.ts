import type { ChangeEffect } from '@shellgate/protocol';
import type { Confinement } from '../confinement/plan.ts';
import type { Variables } from '../host.ts';
import { entryAt, foldersBetween, isWithin, isWithinAny, outermost, reaches, realPath } from '../paths.ts';
import type { Placeholder, Placeholders } from './placeholders.ts';
import { isOpened, keepMissing } from './protection.ts';

export interface Guards {
  readonly readOnly: readonly string[];
  /** Missing, and to stay so. */
  readonly absent: readonly Placeholder[];
  /** Links, which no mount can protect. They are put back if the command replaces them. */
  readonly keptLinks: readonly string[];
}

/** Works out how to protect each path that the command could otherwise change. */
export function guard(
  wanted: readonly Placeholder[],
  plan: Confinement,
  writable: readonly string[],
  placeholders: Placeholders,
): Guards {
  const readOnly: string[] = [];
  const absent = new Map<string, Placeholder>();
  const keptLinks = new Set<string>();
  const protect = (path: string) => {
    if (entryAt(path)?.isSymbolicLink()) keptLinks.add(path);
    const real = realPath(path);
    if (entryAt(real)?.isSymbolicLink() === false && !isWithin(plan.workspace, real)) readOnly.push(real);
  };
  for (const one of wanted.filter(({ path }) => isWithinAny(path, writable))) {
    const parts = [...foldersBetween('/', one.path), one.path];
    const standing = parts.find((path) => placeholders.has(path));
    if (!standing && entryAt(one.path)) parts.filter((path) => path === one.path || isLink(path)).forEach(protect);
    else if (mayPlant(plan, one.path)) {
      // Another run's placeholder must outlast this run too, or its removal would lift the protection.
      const way = standing ? { hold: { path: standing } } : keepMissing(one, plan.workspace);
      if ('freeze' in way && !isOpened(way.freeze, plan)) protect(way.freeze);
      if ('hold' in way && !isOpened(way.hold.path, plan)) absent.set(way.hold.path, way.hold);
    }
  }
  const frozen = outermost(readOnly.filter((path) => isWithinAny(path, writable)));
  return {
    readOnly: frozen,
    absent: [...absent.values()].filter(({ path }) => !isWithinAny(path, frozen)),
    keptLinks: [...keptLinks],
  };
}

/** Go takes the placeholder for `.git` for a broken repository, and would refuse to build. */
export function variablesFor({ absent }: Guards): Variables {
  return absent.some(({ path }) => path.endsWith('/.git')) ? { GOFLAGS: '-buildvcs=false' } : {};
}

/** Folders that must not be renamed, as that would carry a guarded path away from where the next run looks for it. */
export function pinnedFolders(
  guarded: readonly string[],
  writable: readonly string[],
  readOnly: readonly string[],
): string[] {
  const folders = guarded.flatMap((path) => writable.flatMap((root) => foldersBetween(root, path)));
  return [...new Set(folders)].filter((folder) => !isWithinAny(folder, readOnly) && entryAt(folder)?.isDirectory());
}

/** Placeholders show in listings, so commands that name all that they create are spared them. */
function mayPlant({ unseenCode, changes }: Confinement, path: string): boolean {
  const fillsTree = (change: ChangeEffect) =>
    change.kind === 'write' && change.change === 'content' && change.recursive;
  return unseenCode || changes.some((change) => fillsTree(change) && reaches(change, path));
}

function isLink(path: string): boolean {
  return entryAt(path)?.isSymbolicLink() === true;
}
