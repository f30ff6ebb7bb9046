import { dirname } from 'node:path/posix';
import type { CheckpointRecord } from './records.ts';
import { between, type Difference, entryIn, isReversible, isSame, type Trees } from './tree.ts';

export interface UndoPlan {
  /** From the workspace as it is, to the checkpoint. */
  readonly steps: readonly Difference[];
  /** Paths among the steps that someone has changed since. */
  readonly laterEdits: readonly string[];
}

/** A run's checkpoint takes back what the run changed. A named one takes back all that happened since. */
export function planUndo(
  trees: Trees,
  record: CheckpointRecord,
  current: string,
  newer: readonly CheckpointRecord[],
): UndoPlan {
  const { before, after } = record;
  const since = between(trees, before, current).filter(isReversible);
  if (after === undefined) {
    const edited = editedOutside(trees, record, newer, current);
    return { steps: since.map(reversed), laterEdits: pathsOf(since).filter((path) => edited.has(path)) };
  }
  const byRun = between(trees, before, after).filter(isReversible);
  const touched = new Set(pathsOf(byRun));
  const neededFolders = new Set(pathsOf(byRun.filter(({ from }) => from)).flatMap(parentsOf));
  // A folder that stands where a file must return has to be emptied first.
  const returning = new Set(pathsOf(byRun.filter(({ from }) => from && from.kind !== 'folder')));
  const undone = since.filter(
    ({ path, to }) =>
      touched.has(path) ||
      (neededFolders.has(path) && to?.kind !== 'folder') ||
      parentsOf(path).some((parent) => returning.has(parent)),
  );
  const edited = undone.filter(({ path, to }) => !isSame(to, entryIn(trees, after, path)));
  return { steps: undone.map(reversed), laterEdits: pathsOf(edited) };
}

/** What changed between the gate's own runs, and so was done by someone else. `newer` is oldest first. */
function editedOutside(
  trees: Trees,
  record: CheckpointRecord,
  newer: readonly CheckpointRecord[],
  current: string,
): Set<string> {
  const ends = [record, ...newer].map(({ before, after }) => after ?? before);
  const edits = ends.flatMap((end, index) => between(trees, end, newer[index]?.before ?? current));
  return new Set(
    pathsOf(
      edits.filter(({ from, to }) => from?.kind !== 'skipped' && (to?.kind !== 'skipped' || to.why !== 'ignored')),
    ),
  );
}

function reversed({ path, from, to }: Difference): Difference {
  return { path, from: to, to: from };
}

function pathsOf(differences: readonly Difference[]): string[] {
  return differences.map(({ path }) => path);
}

function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === '.' ? [] : [parent, ...parentsOf(parent)];
}
