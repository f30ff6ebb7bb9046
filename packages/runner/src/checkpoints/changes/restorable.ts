import { isDatabase } from '@shellgate/analyzer';
import type { SnapshotPair } from '../git/changes.ts';
import { databaseOf, withJournals } from '../sqlite.ts';
import { type Change, fileIn, hasSameContent, inodeOf } from '../store/entry.ts';
import type { CheckpointStore } from '../store/store.ts';

/** Parts the changes that can be taken back from those whose earlier content is nowhere. */
export function restorable(all: readonly Change[], store: CheckpointStore): { changes: Change[]; lost: Change[] } {
  const arrivals = new Map(
    all.flatMap((change) => (change.from || !inodeOf(change.to) ? [] : [[inodeOf(change.to), change]])),
  );
  const [moved, lost] = [new Map<Change, string>(), new Set<Change>()];
  for (const change of all.filter((one) => lacksContent(one, store))) {
    const { from, to } = change;
    const arrival = to ? undefined : arrivals.get(inodeOf(from));
    const [left, came] = [fileIn(from), fileIn(arrival?.to)];
    const isIntact = left ? came && hasSameContent(left, came) : arrival?.to?.kind === 'skipped';
    if (arrival && isIntact) moved.set(change, arrival.path);
    else lost.add(change);
  }
  // Half a database is worse than none.
  const broken = new Set([...lost].map(({ path }) => databaseOf(path)));
  const takenAway = new Set(moved.values());
  const changes = all.flatMap((change): Change[] => {
    if (moved.has(change)) return [{ ...change, movedTo: moved.get(change) }];
    const isUnsavedArrival = !change.from && change.to?.kind === 'skipped';
    return broken.has(databaseOf(change.path)) || takenAway.has(change.path) || isUnsavedArrival ? [] : [change];
  });
  // What could be rebuilt is no loss, and what has only come into view has not changed.
  const isLoss = ({ from }: Change) => from?.kind !== 'skipped' || from.why !== 'ignored';
  return { changes, lost: [...lost].filter(isLoss) };
}

function lacksContent({ from, to, guard, movedTo }: Change, store: CheckpointStore): boolean {
  if (guard || movedTo !== undefined) return false;
  if (from?.kind !== 'file') return from?.kind === 'skipped';
  const onlyModeDiffers = to?.kind === 'file' && to.ino === from.ino && hasSameContent(from, to);
  return !onlyModeDiffers && store.contentOf(from) === undefined;
}

/** A database and its journals go back together or not at all. */
export function withDatabaseGuards(changes: readonly Change[], { before, after }: SnapshotPair): Change[] {
  const changed = new Set(changes.map(({ path }) => path));
  const hasJournal = (path: string) => [before, after].some((snapshot) => snapshot.entry(`${path}-wal`));
  const databases = changes
    .filter(({ path, git }) => !git && (databaseOf(path) !== path || isDatabase(path) || hasJournal(path)))
    .map(({ path }) => databaseOf(path));
  const guards = [...new Set(databases)]
    .flatMap(withJournals)
    .filter((path) => !changed.has(path))
    .map((path): Change => ({ path, from: before.entry(path), to: after.entry(path), guard: true }));
  // Any reader changes the shared memory, and SQLite makes it anew.
  return [...changes, ...guards].map((change) => (change.path.endsWith('-shm') ? { ...change, soft: true } : change));
}
