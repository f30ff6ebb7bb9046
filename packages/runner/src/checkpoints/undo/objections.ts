import { GateError } from '@shellgate/protocol/plain';
import type { Tracked } from '../../git/tracked.ts';
import { labelOf, summaryOf } from '../changes/summary.ts';
import { listOf } from '../coverage.ts';
import { wasPushed } from '../git/commits.ts';
import type { SnapshotLocation } from '../git/places.ts';
import type { Snapshot } from '../git/refs.ts';
import type { UndoOptions } from '../port.ts';
import type { Change } from '../store/entry.ts';
import type { UndoPlan, UndoStep } from './plan.ts';

const MAX_SHOWN = 50;

export interface Findings extends UndoPlan {
  readonly checkedOut: readonly UndoStep[];
}

/** The steps that would move a branch under a HEAD that the changes know nothing of. */
export function checkedOutAmong(steps: readonly UndoStep[], changes: readonly Change[], now: Snapshot): UndoStep[] {
  const known = new Set(changes.map(({ path }) => path));
  const isUnder = (path: string, folder: string) =>
    now.worktreesOf(folder).some((admin) => !known.has(`${admin}/HEAD`) && `${folder}/${now.branchOf(admin)}` === path);
  return steps.filter(({ path, git }) => git?.role === 'ref' && isUnder(path, git.folder));
}

/** Throws a conflict whose `field` is the option that overrules it. */
export async function raiseObjections(
  { steps, laterEdits, checkedOut }: Findings,
  { force, confirm }: UndoOptions,
  { now, location, tracked }: { now: Snapshot; location: SnapshotLocation; tracked: Tracked },
): Promise<void> {
  const paths = new Set(steps.map(({ path }) => path));
  const busy = steps.find(({ path, git }) => git && now.entry(`${path}.lock`) && !paths.has(`${path}.lock`));
  if (busy) throw new GateError('conflict', `Git is at work. Try again, or remove ${labelOf(busy)}.lock if none runs.`);
  if (force) return;
  const pushed: UndoStep[] = [];
  for (const step of steps.filter(({ commits }) => commits))
    if (await wasPushed({ ...step, from: step.to, to: step.from }, now, location, tracked)) pushed.push(step);
  const moved = laterEdits.filter(({ git }) => git?.role === 'ref');
  const edited = laterEdits.filter(({ git }) => git?.role !== 'ref');
  const causes = Object.entries({
    'overwrite later edits to': edited,
    'drop later commits from': moved,
    'drop pushed commits from': pushed,
    'move a branch that has since been checked out,': checkedOut,
  }).flatMap(([cause, found]) => (found.length > 0 ? `${cause} ${listOf(found.map(labelOf))}` : []));
  if (causes.length > 0)
    throw new GateError('conflict', `Undoing would ${causes.join(', and ')}. An approver can force it.`, {
      field: 'force',
    });

  const unsure = steps.filter((step) => step.unsure);
  if (unsure.length === 0 || confirm) return;
  const { changes, git = [] } = summaryOf(unsure);
  const list = listOf(
    [...changes, ...git].map(({ path }) => path),
    MAX_SHOWN,
  );
  throw new GateError(
    'conflict',
    `These changed while the command ran, and somebody else may have changed them: ${list}. Confirm to take them back too, and name in "keep" those to leave alone.`,
    { field: 'confirm' },
  );
}
