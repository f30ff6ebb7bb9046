import type { Tracked } from '../../git/tracked.ts';
import type { Change } from '../store/entry.ts';
import type { SnapshotPair } from './changes.ts';
import { absolute, type SnapshotLocation } from './places.ts';
import { OBJECT_ID, type Snapshot } from './refs.ts';

const MAX_NOTED_COMMITS = 1000;

/** Notes on each moved branch the commits that the run made there. What it fetched, or found, is not among them. */
export async function withCommits(changes: readonly Change[], span: SnapshotPair, tracked: Tracked, pushes = false) {
  const noted: Change[] = [];
  for (const change of changes) {
    const { git, path, to, guard } = change;
    const isBranch = git && !guard && to?.kind === 'ref' && path.startsWith(`${git.folder}/refs/heads/`);
    const known = isBranch && [
      ...span.before.refs(git.folder).values(),
      ...(pushes ? [] : remotesIn(span.after, git.folder)),
    ];
    const commits = known ? await commitsOnlyOn(to.value, known, span.location, git.folder, tracked) : undefined;
    noted.push(commits?.length ? { ...change, commits: commits.slice(-MAX_NOTED_COMMITS) } : change);
  }
  return noted;
}

/** Whether a remote now has one of the commits that this change would take off its branch. */
export async function wasPushed(
  { git, to, from, commits }: Change,
  now: Snapshot,
  location: SnapshotLocation,
  tracked: Tracked,
) {
  const remotes = git && commits ? remotesIn(now, git.folder) : [];
  if (!git || to?.kind !== 'ref' || remotes.length === 0) return false;
  const earlier = from?.kind === 'ref' ? [from.value] : [];
  const local = await commitsOnlyOn(to.value, [...remotes, ...earlier], location, git.folder, tracked);
  const unpushed = new Set(local);
  return local !== undefined && commits?.some((commit) => !unpushed.has(commit)) === true;
}

function remotesIn(snapshot: Snapshot, folder: string): string[] {
  return [...snapshot.refs(folder)].filter(([name]) => name.startsWith('refs/remotes/')).map(([, value]) => value);
}

async function commitsOnlyOn(
  tip: string,
  others: readonly string[],
  location: SnapshotLocation,
  folder: string,
  tracked: Tracked,
) {
  if (!OBJECT_ID.test(tip)) return undefined;
  const gitFolder = absolute(location, folder);
  const revisions = [tip, ...others.filter((id) => OBJECT_ID.test(id)).map((id) => `^${id}`)];
  return tracked.commits({ top: location.workspace, gitFolder, commonFolder: gitFolder }, revisions);
}
