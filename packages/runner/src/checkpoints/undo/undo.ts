import { isAbsolute, posix, relative } from 'node:path';
import { GateError } from '@shellgate/protocol/plain';
import type { RunnerHost } from '../../host.ts';
import { entryAt, isWithin } from '../../paths.ts';
import { restorable } from '../changes/restorable.ts';
import { labelOf, summaryOf } from '../changes/summary.ts';
import { listOf } from '../coverage.ts';
import { objectPools } from '../git/changes.ts';
import { absolute, type SnapshotLocation } from '../git/places.ts';
import type { Snapshot } from '../git/refs.ts';
import { onDisk, parentsOf } from '../names.ts';
import { withoutLinks } from '../no-links.ts';
import type { Undone, UndoOptions } from '../port.ts';
import type { Snapshots } from '../scan/snapshots.ts';
import { type Change, fileIn } from '../store/entry.ts';
import { versionOf } from '../store/held.ts';
import { limitsFor } from '../store/limits.ts';
import { type CheckpointRecord, emptyId, newRecord, undosAmong } from '../store/records.ts';
import type { CheckpointStore } from '../store/store.ts';
import { everythingIn, treeOf } from '../store/tree.ts';
import { clearLocks } from './git-steps.ts';
import { type Intent, ofNamed, ofRuns, ofSteps } from './intent.ts';
import { checkedOutAmong, type Findings, raiseObjections } from './objections.ts';
import { inTreeOrder, planUndo, type UndoStep } from './plan.ts';
import { applySteps } from './restore.ts';

export interface UndoParts {
  readonly host: RunnerHost;
  readonly workspace: string;
  readonly store: CheckpointStore;
  readonly snapshots: Snapshots;
}

/** The checkpoint itself and, with `since`, the later runs that the caller may undo. Newest come first. */
export function targetsOf(id: string, all: readonly CheckpointRecord[], { since, onlyOf }: UndoOptions) {
  const isLater = (one: CheckpointRecord) => one.id > id && one.kind === 'run' && !one.background && isOf(one, onlyOf);
  return all.filter((record) => record.id === id || (since && isLater(record)));
}

/** Records the undo before its first step, so that after a kill the same request carries on with it. */
export async function undo(id: string, request: UndoOptions, undoParts: UndoParts): Promise<Undone> {
  const { store, workspace, host } = undoParts;
  const all = store.records.all();
  const [asked, undos] = [all.find((record) => record.id === id), undosAmong(all)];
  const cutOff = all.find((record) => record.steps && (record.target === id || record.id === id));
  const targets = targetsOf(id, all, request).filter(
    (record) => !undos.has(record.id) || (request.force && !request.since),
  );
  const notCovered = [
    ...new Set((targets.length > 0 ? targets : asked ? [asked] : []).flatMap((record) => record.notCovered)),
  ];
  if (targets.length === 0 && !cutOff)
    return { changes: [], total: 0, checkpointId: undos.get(id)?.id ?? emptyId(id), notCovered, executions: [] };

  const location: SnapshotLocation = { workspace, outerGit: (cutOff ?? targets[0])?.outerGit };
  const earlier = cutOff?.steps ? store.objects.json<UndoStep[]>(cutOff.steps) : [];
  await clearLocks(location, earlier);
  const isWhole = asked !== undefined && !cutOff && !asked.changes && !asked.after;
  const later = all.filter((record) => record.id > id && isOf(record, request.onlyOf));
  const known = cutOff ? ofSteps(earlier) : isWhole ? undefined : ofRuns(targets, store);
  const now = await lookAgain(undoParts, location, known, asked?.before);
  const intent = known
    ? { ...known, ...restorable(known.changes, store) }
    : ofNamed(asked as CheckpointRecord, later, now);
  const plan = planFor(intent, now, request, location, cutOff !== undefined);
  await raiseObjections(plan, request, { now, location, tracked: host.tracked });
  if (plan.steps.some(({ to }) => to?.kind === 'file' && to.hash && !entryAt(store.objects.pathOf(to.hash))))
    throw new GateError('not-found', `Checkpoint ${id} is incomplete, so nothing was restored.`);

  const undoes = (isWhole ? later.filter(({ id, kind }) => kind === 'run' && !undos.has(id)) : targets).map(
    ({ id }) => id,
  );
  const fields = {
    kind: 'undo',
    ...location,
    caller: request.by,
    target: id,
    undoes,
    precious: true,
    notCovered: [],
  } as const;
  const record = cutOff ?? newRecord({ ...fields, startedAt: Date.now() });
  const context = contextOf(plan.steps, intent.changes, now);
  const { steps, unsaved } = await keptFor(record.id, plan.steps, context, location, undoParts);
  const whole = [...new Map([...steps, ...earlier].map((step) => [step.path, step])).values()].sort(inTreeOrder);
  store.records.save({ ...record, steps: store.objects.putJson(whole) });

  const { left, failures } = await applySteps(location, steps, store);
  const leftPaths = new Set([...left].map(({ path }) => path));
  const changes = whole.filter(({ path, isOneWay }) => !isOneWay && !leftPaths.has(path)).map(asChange);
  const summary = summaryOf(whole.filter(({ path, isOneWay }) => !isOneWay && !leftPaths.has(path)));
  store.records.save({
    ...record,
    steps: undefined,
    changes: store.objects.putJson([...context, ...changes]),
    undoes: failures.length > 0 ? [] : record.undoes,
    total: summary.total,
    endedAt: Date.now(),
    notCovered: unsaved.length > 0 ? [`Changed, but not saved: ${listOf(unsaved)}.`] : [],
  });
  await releaseReturned([record, ...targets], steps, location, store);

  const stayed = [...left].filter(({ to, git }) => !to && !git).map(labelOf);
  const lost = intent.lost.map(labelOf);
  return {
    ...summary,
    checkpointId: record.id,
    notCovered: [
      ...notCovered,
      ...(lost.length > 0 ? [`Not restored, as there is no copy: ${listOf(lost)}.`] : []),
      ...(stayed.length > 0 ? [`New folders that hold other files stay: ${listOf(stayed)}.`] : []),
      ...failures,
    ],
    executions: executionsTouchedBy(record, all),
  };
}

function isOf({ caller }: CheckpointRecord, onlyOf: string | undefined): boolean {
  return onlyOf === undefined || caller === undefined || caller === onlyOf;
}

async function lookAgain(
  { snapshots, store }: UndoParts,
  location: SnapshotLocation,
  intent: Intent | undefined,
  base = '',
) {
  const changes = new Map(intent?.changes.map((change) => [change.path, change]));
  const folders = new Set([...changes.keys()].flatMap(parentsOf));
  const expected = (path: string) =>
    intent ? [changes.get(path)?.from, changes.get(path)?.to] : [store.entry(base, path)];
  const { snapshot } = await snapshots.take({
    reach: { named: [] },
    outerGit: location.outerGit,
    isAfterwards: true,
    keepsInView: (path) => folders.has(path) || expected(path).some((entry) => entry && entry.kind !== 'skipped'),
    // A large file that was only touched is no later edit. Format 1 did not note sizes.
    alsoCopies: ({ key, entry }) =>
      expected(key).some((one) => fileIn(one)?.hash && [-1, fileIn(entry)?.size].includes(fileIn(one)?.size)),
  });
  return snapshot;
}

function planFor(
  intent: Intent,
  now: Snapshot,
  { keep = [] }: UndoOptions,
  { workspace }: SnapshotLocation,
  resumes: boolean,
): Findings {
  const kept = keep.map((path) =>
    posix.normalize(isAbsolute(path) ? relative(workspace, path) : path).replace(/\/$/, ''),
  );
  const changes = intent.changes.filter((change) => !kept.some((path) => isWithin(labelOf(change), path)));
  const { uid = 0, gid = 0 } = entryAt(workspace) ?? {};
  const { steps, laterEdits } = planUndo(changes, now, { mode: 0o755, uid, gid });
  // The states that a step passes through are nobody's edit.
  const isHalfDone = ({ from, git }: UndoStep) =>
    git?.role !== 'ref' && (!from || from.kind === 'folder' || fileIn(from)?.linked);
  const edits = new Set([...laterEdits, ...steps.filter(({ path }) => intent.edited.has(path))]);
  return {
    steps,
    checkedOut: resumes ? [] : checkedOutAmong(steps, intent.changes, now),
    laterEdits: [...edits].filter((step) => !(resumes && isHalfDone(step))),
  };
}

/** What taking this undo back will rest on: git's objects as they are now, and the same guards. */
function contextOf(steps: readonly UndoStep[], changes: readonly Change[], now: Snapshot): Change[] {
  const paths = new Set(steps.map(({ path }) => path));
  const guards = changes.filter(({ guard, path }) => guard && !paths.has(path));
  const folders = new Set(steps.flatMap(({ git }) => git?.folder ?? []));
  return [...[...folders].flatMap((folder) => objectPools(folder, now)), ...(steps.length > 0 ? guards : [])];
}

/** Keeps the large files that the steps will remove or replace. */
async function keptFor(
  id: string,
  planned: readonly UndoStep[],
  context: readonly Change[],
  location: SnapshotLocation,
  { store, host }: UndoParts,
) {
  for (const { path, from } of context.filter(({ git }) => git?.role === 'objects')) {
    for (const [inner, entry] of everythingIn(store.objects, treeOf(from), `${path}/`))
      if (entry.kind === 'file' && !entry.hash) await store.held.link(id, absolute(location, inner), entry);
  }
  const limits = limitsFor(location.workspace, host.stateFolder, host.settings.checkpoints);
  let { spare } = limits;
  const [steps, unsaved]: [UndoStep[], string[]] = [[], []];
  for (const step of planned) {
    const [file, path] = [fileIn(step.from), absolute(location, step.path)];
    const isWrittenInPlace = file?.linked && file.ino === fileIn(step.to)?.ino;
    if (!file || file.hash || (!isWrittenInPlace && (await store.held.link(id, path, file)))) steps.push(step);
    else if (file.size > Math.min(limits.maxFileBytes, spare)) {
      steps.push(step);
      unsaved.push(labelOf(step));
    } else {
      spare -= file.size;
      const hash = await withoutLinks(path, (descriptor) => store.objects.putFile(descriptor, file.size));
      steps.push({ ...step, from: { ...file, hash } });
    }
  }
  return { steps, unsaved };
}

function asChange({ path, from, to, git, soft, source }: UndoStep): Change {
  return source === undefined
    ? { path, from, to, git, soft }
    : { path: source, from: to, to: undefined, movedTo: path };
}

/** A file that is back in the workspace needs no second name. */
async function releaseReturned(
  targets: readonly CheckpointRecord[],
  steps: readonly UndoStep[],
  location: SnapshotLocation,
  store: CheckpointStore,
) {
  const returned = new Set(
    steps.flatMap(({ path, to, isOneWay }) => {
      const isBack =
        to?.kind === 'file' && !to.hash && !isOneWay && entryAt(onDisk(absolute(location, path)))?.ino === to.ino;
      return isBack ? versionOf(to) : [];
    }),
  );
  for (const { id, kind } of returned.size > 0 ? targets : [])
    if (kind !== 'named') await store.held.release(id, (version) => !returned.has(version));
}

/** Taking an undo back touches the executions that it had undone. */
function executionsTouchedBy({ undoes = [] }: CheckpointRecord, all: readonly CheckpointRecord[]): string[] {
  return all
    .filter(({ id }) => undoes.includes(id))
    .flatMap((record) => record.execution ?? executionsTouchedBy(record, all));
}
