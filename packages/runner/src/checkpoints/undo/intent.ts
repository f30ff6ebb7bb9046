import { IgnoreRules } from '../../git/ignore-rules.ts';
import { readSmallFile } from '../../paths.ts';
import { restorable, withDatabaseGuards } from '../changes/restorable.ts';
import { withGitState } from '../git/changes.ts';
import { Snapshot } from '../git/refs.ts';
import { parentsOf } from '../names.ts';
import { type Change, isSame } from '../store/entry.ts';
import type { CheckpointRecord } from '../store/records.ts';
import type { CheckpointStore } from '../store/store.ts';
import { between } from '../store/tree.ts';
import { combined, type UndoStep } from './plan.ts';

/** What an undo is to take back. */
export interface Intent {
  readonly changes: readonly Change[];
  /** Paths that somebody changed in between, so that going back overwrites their work too. */
  readonly edited: ReadonlySet<string>;
}

/** `records` is newest first. */
export function ofRuns(records: readonly CheckpointRecord[], store: CheckpointStore): Intent {
  const { changes, broken } = combined(records.toReversed().map((record) => store.changesOf(record) ?? []));
  return { changes, edited: broken };
}

/** All that has happened since a named checkpoint. What the `later` checkpoints do not account for is somebody else's. */
export function ofNamed(
  record: CheckpointRecord,
  later: readonly CheckpointRecord[],
  now: Snapshot,
): Intent & { lost: Change[] } {
  const { store } = now;
  const span = { location: record, before: new Snapshot(store, record.before ?? ''), after: now };
  const isIgnored = ignoredIn(record.workspace);
  // Format 1 did not note all ignored files, so one that it lacks need not be new.
  const differences = [...between(store.objects, span.before.hash, now.hash)].filter(
    ({ path, from, to }) => record.version !== 1 || from || !isIgnored(path, to?.kind === 'folder'),
  );
  const { changes, lost } = restorable(withGitState(differences, span, true), store);
  const byGate = ofRuns(later, store);
  const made = new Map(byGate.changes.map((change) => [change.path, change]));
  const isAccountedFor = ({ path, from, to, soft, guard }: Change) => {
    const known = made.get(path);
    return soft || guard || (known && !byGate.edited.has(path) && isSame(known.from, from) && isSame(known.to, to));
  };
  return {
    changes: withDatabaseGuards(changes, span).map((change) => {
      const { unsure, commits } = made.get(change.path) ?? {};
      return { ...change, unsure, commits };
    }),
    edited: new Set(changes.filter((change) => !isAccountedFor(change)).map(({ path }) => path)),
    lost,
  };
}

/** The rest of an undo that was cut off. */
export function ofSteps(steps: readonly UndoStep[]): Intent {
  const changes = steps.map(({ path, from, to, git, soft, source }) => ({
    path,
    from: to,
    to: from,
    git,
    soft,
    movedTo: source,
  }));
  return { changes, edited: new Set() };
}

function ignoredIn(workspace: string): (path: string, isFolder: boolean) => boolean {
  const known = new Map<string, IgnoreRules>();
  function rulesOf(folder: string): IgnoreRules {
    const above = () => (folder === workspace ? undefined : rulesOf(parentsOf(folder)[0] ?? workspace));
    const rules = known.get(folder) ?? new IgnoreRules(folder, readSmallFile(`${folder}/.gitignore`), above());
    known.set(folder, rules);
    return rules;
  }
  return (path, isFolder) =>
    rulesOf(parentsOf(`${workspace}/${path}`)[0] ?? workspace).ignores(`${workspace}/${path}`, isFolder);
}
