import { dirname, resolve } from 'node:path/posix';
import { isWithin } from '../../paths.ts';
import { parentsOf } from '../names.ts';
import { type Change, type Difference, isSame } from '../store/entry.ts';
import { absolute, gitFolderOf, OUTER_GIT, type SnapshotLocation } from './places.ts';
import type { Snapshot } from './refs.ts';

export const OBJECT_FOLDERS = ['objects', 'lfs/objects'];
const OBJECTS = /^(lfs\/)?objects(\/|$)/;
const REFS = /^(refs(\/|$)|packed-refs$)/;
/** Git's notes to itself. No command's outcome depends on them. */
const BOOKKEEPING =
  /(^|\/)(logs(\/|$)|(ORIG_HEAD|FETCH_HEAD|AUTO_MERGE|COMMIT_EDITMSG|gc\.(log|pid)|info\/refs)$)|^(rr-cache|lfs)\b/;
const STASH_LOG = 'logs/refs/stash';
const OF_MAIN_WORKTREE = /^([A-Z_]+|index|logs\/HEAD|(rebase-merge|rebase-apply|sequencer)(\/.*)?)$/;

export interface SnapshotPair {
  readonly location: SnapshotLocation;
  readonly before: Snapshot;
  readonly after: Snapshot;
}

/**
 * Reads the differences in git's folders as git would: refs wherever they are stored, and objects as a pool that only
 * grows. A repository that came or went as a whole stays a tree of files.
 */
export function withGitState(differences: Iterable<Difference>, span: SnapshotPair, pushes = false): Change[] {
  const plain: Change[] = [];
  const byFolder = new Map<string, Difference[]>();
  const lasting = new Map<string, boolean>();
  const lasts = (folder: string) => {
    if (!lasting.has(folder)) lasting.set(folder, span.before.isGitFolder(folder) && span.after.isGitFolder(folder));
    return lasting.get(folder);
  };
  for (const difference of differences) {
    const { path } = difference;
    const outermost = gitFolderOf(path);
    // A submodule's git folder lies in its parent's.
    const inModules = outermost && path.startsWith(`${outermost}/modules/`);
    const candidates = inModules ? parentsOf(path).filter(({ length }) => length > outermost.length) : [outermost];
    const folder = candidates.find((one) => one !== undefined && lasts(one));
    if (folder) (byFolder.get(folder) ?? byFolder.set(folder, []).get(folder))?.push(difference);
    else if (!path.startsWith(OUTER_GIT) || inModules) plain.push(difference);
  }
  return [...plain, ...[...byFolder].flatMap(([folder, found]) => changesIn(folder, found, span, pushes))];
}

function changesIn(folder: string, found: readonly Difference[], span: SnapshotPair, pushes: boolean): Change[] {
  const { before, after } = span;
  const innerOf = ({ path }: Difference) => path.slice(folder.length + 1);
  const { own, foreign } = worktreesOf(folder, span);
  const theirs = new Set(foreign.flatMap((admin) => [before.branchOf(admin), after.branchOf(admin)]));
  const isForeign = (inner: string) =>
    theirs.has(inner.replace(/^logs\//, '')) ||
    foreign.some((admin) => (admin === folder ? OF_MAIN_WORKTREE.test(inner) : isWithin(`${folder}/${inner}`, admin)));
  const asFile = (difference: Difference): Change => ({ ...difference, git: { folder, role: 'file' } });
  const asRef = (name: string): Change => ({
    path: `${folder}/${name}`,
    from: before.ref(folder, name),
    to: after.ref(folder, name),
    git: { folder, role: 'ref' },
  });

  const files = found
    .filter((one) => ![OBJECTS, REFS].some((kind) => kind.test(innerOf(one))) || isLeftLock(one))
    .map(asFile);
  const hasMovedRefs = found.some((one) => REFS.test(innerOf(one)));
  const names = hasMovedRefs ? new Set([...before.refs(folder).keys(), ...after.refs(folder).keys()]) : [];
  const changes = [...files, ...[...names].map(asRef).filter(({ from, to }) => !isSame(from, to))]
    .filter((change) => !change.path.endsWith('.lock') || isLeftLock(change))
    // What was pushed stays pushed.
    .filter((change) => !isForeign(innerOf(change)) && !(pushes && /^(logs\/)?refs\/remotes\//.test(innerOf(change))))
    .map((change): Change => (isSoft(innerOf(change), change) ? { ...change, soft: true } : change));
  const losesObjects = found.some((one) => OBJECTS.test(innerOf(one)) && one.from?.kind === 'file' && !one.to);
  if (!losesObjects && changes.every((one) => one.soft && one.to && one.git?.role !== 'ref' && !isLeftLock(one)))
    return [];

  const changed = new Set(changes.map(({ path }) => path));
  // An index or a branch that is put back must meet the HEAD that it was made for.
  const guards = own.flatMap((admin): Change[] => {
    const [head, branch] = [`${admin}/HEAD`, after.branchOf(admin)];
    const parts = [
      asFile({ path: head, from: before.entry(head), to: after.entry(head) }),
      ...(branch ? [asRef(branch)] : []),
    ];
    const isInvolved = [`${admin}/index`, ...parts.map(({ path }) => path)].some((path) => changed.has(path));
    return isInvolved ? parts.filter(({ path }) => !changed.has(path)).map((part) => ({ ...part, guard: true })) : [];
  });
  return [...objectPools(folder, before), ...changes, ...guards];
}

/** What the repository had, in case a later `git gc` drops some of it. */
export function objectPools(folder: string, snapshot: Snapshot): Change[] {
  return OBJECT_FOLDERS.flatMap((name): Change[] => {
    const [path, from] = [`${folder}/${name}`, snapshot.entry(`${folder}/${name}`)];
    return from?.kind === 'folder' ? [{ path, from, to: from, git: { folder, role: 'objects' }, soft: true }] : [];
  });
}

/** Git leaves its locks when it is killed, and then refuses to work. */
function isLeftLock({ path, from, to }: Difference): boolean {
  return path.endsWith('.lock') && !from && to?.kind === 'file';
}

function isSoft(inner: string, { from, to }: Change): boolean {
  if (inner.endsWith('.lock')) return true;
  if (inner.startsWith('refs/')) return inner.startsWith('refs/remotes/');
  return (BOOKKEEPING.test(inner) && inner !== STASH_LOG) || (from ?? to)?.kind === 'folder';
}

/** The folders that hold each worktree's HEAD and index. One that lies outside the workspace is somebody else's. */
function worktreesOf(folder: string, { location, before, after }: SnapshotPair): { own: string[]; foreign: string[] } {
  const isOwn = (admin: string) => {
    if (absolute(location, admin) === location.outerGit?.gitFolder) return true;
    if (admin === folder) return folder !== OUTER_GIT;
    const top = dirname(resolve(absolute(location, admin), before.text(`${admin}/gitdir`)));
    return isWithin(top, location.workspace);
  };
  const all = before.worktreesOf(folder).filter((admin) => after.entry(admin));
  return { own: all.filter(isOwn), foreign: all.filter((admin) => !isOwn(admin)) };
}
