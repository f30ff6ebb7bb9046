import { basename } from 'node:path';
import { gitFolderOf } from '../git/places.ts';
import type { Snapshot } from '../git/refs.ts';
import { parentsOf } from '../names.ts';
import { databaseOf } from '../sqlite.ts';
import { type Change, type Entry, inodeOf, isSame, type Owned } from '../store/entry.ts';
import { between, everythingIn, treeOf } from '../store/tree.ts';

/** From what is there now, to what should be. */
export interface UndoStep extends Change {
  /** It is moved here from this path. */
  readonly source?: string;
  /** Taking the undo back leaves it. */
  readonly isOneWay?: true;
}

export interface UndoPlan {
  /** Parents before their children. */
  readonly steps: UndoStep[];
  /** Those that overwrite what somebody has changed since. */
  readonly laterEdits: UndoStep[];
}

/** Git finds these by their names alone. Its other files about objects list what is there. */
const OBJECT_FILE = /\/objects\/([0-9a-f]{2}(\/|$)|pack(\/pack-[0-9a-f]+\.(pack|idx|promisor))?$)/;

/** Takes each change back where it still stands. `owner` is for folders that have to be made. */
export function planUndo(changes: readonly Change[], now: Snapshot, owner: Owned): UndoPlan {
  const steps = new Map<string, UndoStep>();
  const laterEdits: UndoStep[] = [];
  const add = (step: UndoStep, isLaterEdit: boolean) => {
    steps.set(step.path, step);
    if (isLaterEdit) laterEdits.push(step);
  };
  for (const change of changes) {
    const { path, from, to, git, soft, unsure, commits, movedTo } = change;
    const state = now.stateOf(change);
    if (git?.role === 'objects') for (const step of missingObjects(change, now)) add(step, false);
    else if (movedTo !== undefined) {
      const isThere = inodeOf(now.entry(movedTo)) === inodeOf(from);
      if (isThere && !state) add({ path, from: undefined, to: from, source: movedTo, unsure }, false);
    } else if (!isBack(state, change) && (!soft || isSame(state, to)) && !isEmptyLog(state, change))
      add({ path, from: state, to: from, git, soft, unsure, commits }, !isSame(state, to));
  }

  const sources = new Set([...steps.values()].map(({ source }) => source));
  for (const { path, from, to } of [...steps.values()]) {
    // A folder that stands where a file must return has to be emptied first, and half a repository is none.
    const mustGo = from?.kind === 'folder' && (to ? to.kind !== 'folder' : basename(path) === '.git');
    for (const [inner, entry] of mustGo ? everythingIn(now.store.objects, from.hash, `${path}/`) : [])
      if (!steps.has(inner) && !sources.has(inner))
        add({ path: inner, from: entry, to: undefined }, entry.kind !== 'folder');
    for (const parent of to ? parentsOf(path) : []) {
      const state = now.entry(parent);
      if (steps.get(parent)?.to?.kind === 'folder' || state?.kind === 'folder' || state?.kind === 'skipped') break;
      const isGits = gitFolderOf(parent) !== undefined;
      add(
        { path: parent, from: state, to: { ...owner, kind: 'folder', hash: '' }, isOneWay: isGits || undefined },
        !isGits,
      );
    }
  }
  return { steps: [...steps.values()].sort(inTreeOrder), laterEdits };
}

export function inTreeOrder(a: Pick<Change, 'path'>, b: Pick<Change, 'path'>): number {
  const [first, second] = [a.path.replaceAll('/', '\0'), b.path.replaceAll('/', '\0')];
  return first < second ? -1 : Number(first > second);
}

/** Of two files that were not read, the one that replaced the other may look just like it. */
function isBack(state: Entry | undefined, { from, to }: Change): boolean {
  const isReplacement = isSame(from, to) && inodeOf(from) !== inodeOf(to) && inodeOf(state) === inodeOf(to);
  return isSame(state, from) && !(isReplacement && from?.kind === 'file' && !from.staged && !from.hash);
}

/** Opening a database makes an empty journal, which is no edit. */
function isEmptyLog(state: Entry | undefined, { path, guard }: Change): boolean {
  return guard === true && databaseOf(path) !== path && (!state || (state.kind === 'file' && state.size === 0));
}

function missingObjects({ path, from, git }: Change, now: Snapshot): UndoStep[] {
  const pool = now.entry(path);
  if (!git || !now.isGitFolder(git.folder)) return [];
  return [...between(now.store.objects, treeOf(pool), treeOf(from), `${path}/`)]
    .filter((step) => !step.from && OBJECT_FILE.test(step.path))
    .filter(({ to }) => to?.kind !== 'file' || now.store.contentOf(to) !== undefined)
    .map((step) => ({ ...step, git: { ...git, role: 'file' }, isOneWay: true }));
}

/** Several runs' changes as one. `runs` is oldest first. `broken` is what somebody changed between two of them. */
export function combined(runs: readonly (readonly Change[])[]): { changes: Change[]; broken: Set<string> } {
  const [byPath, broken, pools] = [new Map<string, Change>(), new Set<string>(), [] as Change[]];
  for (const change of runs.flat()) {
    const earlier = byPath.get(change.path);
    if (change.git?.role === 'objects') pools.push(change);
    else if (!earlier) byPath.set(change.path, change);
    else {
      if (!isSame(earlier.to, change.from) && !change.soft) broken.add(change.path);
      const commits = [...(earlier.commits ?? []), ...(change.commits ?? [])];
      byPath.set(change.path, {
        ...earlier,
        to: change.to,
        guard: earlier.guard && change.guard,
        unsure: earlier.unsure ?? change.unsure,
        commits: commits.length > 0 ? commits : undefined,
      });
    }
  }
  return { changes: [...pools, ...byPath.values()], broken };
}
