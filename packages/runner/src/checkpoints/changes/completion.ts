import type { RunnerHost } from '../../host.ts';
import { listOf } from '../coverage.ts';
import { type SnapshotPair, withGitState } from '../git/changes.ts';
import { withCommits } from '../git/commits.ts';
import { absolute, gitFolderOf } from '../git/places.ts';
import { leadsTo } from '../reach.ts';
import { type Change, fileIn } from '../store/entry.ts';
import { versionOf } from '../store/held.ts';
import { type CheckpointRecord, isOpen } from '../store/records.ts';
import type { CheckpointStore } from '../store/store.ts';
import { between, everythingIn, treeOf } from '../store/tree.ts';
import { authorOf, type ConcurrentRun, type ObservedWrites } from './authorship.ts';
import { destructionAmong, lossesAmong } from './losses.ts';
import { restorable, withDatabaseGuards } from './restorable.ts';
import { filesAmong, labelOf, summaryOf } from './summary.ts';

export interface Completed {
  readonly record: CheckpointRecord;
  readonly changes: readonly Change[];
}

/**
 * Works out which of the differences are the run's, and what they cost. `madeHere` has the contents that earlier runs
 * made, which are steps on the way and nobody's only copy.
 */
export async function completed(
  record: CheckpointRecord,
  span: SnapshotPair,
  {
    host,
    observedWrites,
    madeHere,
  }: { host: RunnerHost; observedWrites?: ObservedWrites; madeHere: ReadonlySet<string> },
): Promise<Completed> {
  const { store } = span.before;
  const { reach = { named: [] } } = record;
  const differences = [...between(store.objects, span.before.hash, span.after.hash)].filter(
    ({ path }) => !reach.narrow || (!gitFolderOf(path) && leadsTo(reach, absolute(record, path))),
  );
  const { own, others } = ownAmong(withGitState(differences, span, reach.pushes), record, span, observedWrites);
  const { changes: kept, lost } = restorable(own, store);
  const changes = await withCommits(withDatabaseGuards(kept, span), span, host.tracked, reach.pushes);
  const losses = await lossesAmong([...changes, ...lost], span, host);
  const destroyed = reach.unseenCode ? await destructionAmong([...changes, ...lost], losses, span, reach) : [];
  const isOnlyCopy = losses.some(
    ({ change: { from }, isWiped }) => isWiped || !(from?.kind === 'file' && madeHere.has(from.hash ?? '')),
  );
  const dropsHistory = changes.some(({ path, from, to, soft, commits, git }) =>
    git?.role === 'ref'
      ? !soft && from && !commits && to !== from && !isSameRef(from, to)
      : /(^|\/)\.git$/.test(path) && !to,
  );
  const notes = [
    ...(lost.length > 0 ? [`Changed, but not saved: ${listOf(lost.map(labelOf))}.`] : []),
    ...(others.length > 0 && !observedWrites?.isComplete
      ? [`Changed meanwhile by somebody else, and left alone: ${listOf(others.map(labelOf))}.`]
      : []),
  ];
  return {
    changes,
    record: {
      ...record,
      before: undefined,
      reach: { ...reach, named: [] },
      total: summaryOf(changes).total,
      precious: isOnlyCopy || dropsHistory,
      destroyed: destroyed.length > 0 ? destroyed : undefined,
      notCovered: [...record.notCovered, ...notes],
    },
  };
}

function isSameRef(a: Change['from'], b: Change['to']): boolean {
  return a?.kind === 'ref' && b?.kind === 'ref' && a.value === b.value;
}

function ownAmong(
  all: readonly Change[],
  record: CheckpointRecord,
  span: SnapshotPair,
  observedWrites: ObservedWrites | undefined,
) {
  const folders = new Set(all.flatMap(({ git }) => git?.folder ?? []));
  const heads = [...folders].flatMap((folder) =>
    [span.before, span.after].map((one) => `${folder}/${one.branchOf(folder)}`),
  );
  const neighbours = all.length > 0 ? neighboursOf(record, span.before.store) : [];
  const evidence = { record, span, observedWrites, neighbours, ownBranches: new Set(heads) };
  const isSupport = ({ guard, git }: Change) => guard || git?.role === 'objects';
  const others: Change[] = [];
  const authors = new Map(all.map((change) => [change, isSupport(change) ? 'run' : authorOf(change, evidence)]));
  // A write to a file is a write to all its names.
  const byRunItself = all.filter((change) => authors.get(change) === 'run');
  const written = new Set(
    byRunItself.flatMap(({ from, to }) => [from, to].flatMap((entry) => fileIn(entry)?.ino ?? [])),
  );
  const isOtherName = ({ from, to }: Change) =>
    fileIn(from)?.ino === fileIn(to)?.ino && written.has(fileIn(to)?.ino ?? 0);
  const judged = all.flatMap((change): Change[] => {
    const author = isOtherName(change) ? 'run' : authors.get(change);
    if (author === 'other') others.push(change);
    return author === 'other' ? [] : [author === 'unsure' && !change.soft ? { ...change, unsure: true } : change];
  });
  // A repository in which only others have worked is left alone altogether.
  const worked = (changes: readonly Change[]) =>
    new Set(changes.filter((one) => !isSupport(one)).map(({ git }) => git?.folder));
  const [byRun, byOthers] = [worked(judged), worked(others)];
  const mayCollect = (record.reach?.git || record.reach?.roams) === true;
  const own = judged.filter(({ git }) => !git || byRun.has(git.folder) || (mayCollect && !byOthers.has(git.folder)));
  const refs = others.filter(({ git, soft }) => git?.role === 'ref' && !soft);
  return { own, others: [...filesAmong(others).filter(({ to }) => to?.kind !== 'skipped'), ...refs] };
}

function neighboursOf(record: CheckpointRecord, store: CheckpointStore): ConcurrentRun[] {
  const { id, startedAt = 0 } = record;
  return store.records
    .all()
    .filter((other) => other.id !== id && (isOpen(other) ? !other.background : (other.endedAt ?? 0) > startedAt))
    .map((other) => {
      const changes = store.changesOf(other);
      return {
        reach: other.reach ?? { named: [] },
        changes: changes && new Map(changes.map((one) => [one.path, one])),
      };
    });
}

/** The versions of the files that these changes need held, since there is no copy of them. */
export function heldVersions(changes: readonly Change[], store: CheckpointStore): Set<string> {
  const entries = changes.flatMap(({ from, git }) =>
    git?.role === 'objects' ? [...everythingIn(store.objects, treeOf(from), '')].map(([, entry]) => entry) : [from],
  );
  return new Set(entries.flatMap((entry) => (entry?.kind === 'file' && !entry.hash ? versionOf(entry) : [])));
}
