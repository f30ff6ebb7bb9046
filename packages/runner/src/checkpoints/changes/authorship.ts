import { basename } from 'node:path';
import { isDatabase } from '@shellgate/analyzer';
import { entryAt } from '@shellgate/protocol/plain';
import type { SnapshotPair } from '../git/changes.ts';
import { absolute, gitFolderOf } from '../git/places.ts';
import { onDisk, parentsOf } from '../names.ts';
import { actsOn, leadsTo, type Reach } from '../reach.ts';
import { databaseOf } from '../sqlite.ts';
import { type Change, inodeOf, isSame } from '../store/entry.ts';
import type { CheckpointRecord } from '../store/records.ts';

/** A person's save is as unlikely to fall in a run's last moment as in a run that lasts no longer. */
const MOMENT_MS = 500;
/** A lease is renewed only so often, and a command outlives its service by a little. */
const GRACE_MS = 1500;

export type Author = 'run' | 'unsure' | 'other';

/** What the sandbox saw the command write to: real paths, as latin1. A command that was killed may have done more. */
export interface ObservedWrites {
  readonly touched: ReadonlySet<string>;
  readonly isComplete: boolean;
}

export function wroteNothing(observedWrites: ObservedWrites | undefined): boolean {
  return observedWrites?.isComplete === true && observedWrites.touched.size === 0;
}

/** Another run in the same workspace at the same time. It has no changes yet while it runs. */
export interface ConcurrentRun {
  readonly reach: Reach;
  readonly changes: ReadonlyMap<string, Change> | undefined;
}

export interface AuthorshipEvidence {
  readonly record: CheckpointRecord;
  readonly span: SnapshotPair;
  readonly neighbours: readonly ConcurrentRun[];
  readonly observedWrites: ObservedWrites | undefined;
  /** The branches that HEAD named, as paths in the snapshot. */
  readonly ownBranches: ReadonlySet<string>;
}

/** Who made a change that appeared while a run went on. */
export function authorOf(change: Change, evidence: AuthorshipEvidence): Author {
  const { record, neighbours, observedWrites } = evidence;
  const path = absolute(record, change.path);
  const reach = record.reach ?? { named: [] };
  const rivals = neighbours.filter((other) => madeBy(other, change, path));
  if (observedWrites && wasSeen(change, path, observedWrites, evidence)) return rivals.length > 0 ? 'unsure' : 'run';
  if (observedWrites?.isComplete) return 'other';
  if (claims(reach, change, path)) return rivals.length > 0 || wasTouchedLater(change, path, record) ? 'unsure' : 'run';
  const isSoleWork = ({ changes }: ConcurrentRun) => !changes || isSame(changes.get(change.path)?.to, change.to);
  if (rivals.length > 0) return rivals.every(isSoleWork) ? 'other' : 'unsure';
  return byGuess(change, path, reach, evidence);
}

function byGuess(
  change: Change,
  path: string,
  reach: Reach,
  { record, neighbours, ownBranches }: AuthorshipEvidence,
): Author {
  const { startedAt = 0, endedAt = 0, command = '', background } = record;
  const inLastMoment = !background && Math.abs(endedAt - timeOf(path, startedAt)) <= MOMENT_MS;
  if (!reach.roams && !reach.git) return inLastMoment && neighbours.length === 0 && !change.git ? 'unsure' : 'other';
  const isAlone = !neighbours.some((other) => other.reach.roams || other.reach.git);
  if (reach.git && gitFolderOf(change.path) && isAlone) {
    const name = change.git?.role === 'ref' && change.path.split(/\/refs\/(?:heads|tags)\//)[1];
    if (!name || ownBranches.has(change.path) || command.includes(name)) return 'run';
  }
  // Nobody edits a database by hand.
  if (isDatabase(databaseOf(path)) && isAlone && !background && !wasTouchedLater(change, path, record)) return 'run';
  return inLastMoment && neighbours.length === 0 ? 'run' : 'unsure';
}

function madeBy({ reach, changes }: ConcurrentRun, change: Change, path: string): boolean {
  if (!changes) return claims(reach, change, path) && change.to?.kind !== 'folder';
  const theirs = changes.get(change.path);
  return theirs !== undefined && !theirs.unsure && !theirs.guard && change.to?.kind !== 'folder';
}

function claims(reach: Reach, { from, to }: Change, path: string): boolean {
  if (!from && to?.kind === 'folder' && leadsTo(reach, path)) return true;
  return actsOn(reach, path).some((act) => act !== 'removes' || !to);
}

/** For a run whose service was killed: the change is newer than the run. */
function wasTouchedLater({ to }: Change, path: string, { endedAt }: CheckpointRecord): boolean {
  return to?.kind === 'file' && endedAt !== undefined && timeOf(path, 0) > endedAt + GRACE_MS;
}

function wasSeen(
  { path: inner, git, to }: Change,
  path: string,
  { touched }: ObservedWrites,
  { record, span }: AuthorshipEvidence,
) {
  const isTouched = (one: string) => touched.has(Buffer.from(onDisk(one)).toString('latin1'));
  // Git locks a ref before it changes it, even one that is only packed.
  if (isTouched(path) || (git && isTouched(`${path}.lock`))) return true;
  if (git?.role === 'ref' && !to && isTouched(absolute(record, `${git.folder}/packed-refs`))) return true;
  // Of a folder that is moved, only its two names are seen.
  const isMoved = (folder: string) =>
    inodeOf(span.before.entry(folder)) !== inodeOf(span.after.entry(folder)) && isTouched(absolute(record, folder));
  if (!parentsOf(inner).some(isMoved)) return false;
  if (to?.kind !== 'file' || to.mtime <= (record.startedAt ?? 0)) return true;
  return namesIn(touched).has(Buffer.from(onDisk(basename(path))).toString('latin1'));
}

const knownNames = new WeakMap<ReadonlySet<string>, { readonly size: number; readonly names: Set<string> }>();

function namesIn(touched: ReadonlySet<string>): Set<string> {
  const known = knownNames.get(touched);
  if (known?.size === touched.size) return known.names;
  const names = new Set([...touched].map((path) => basename(path)));
  knownNames.set(touched, { size: touched.size, names });
  return names;
}

/** When a path changed. One that is gone, or was moved with its folder, has only that folder's time. */
function timeOf(path: string, notBefore: number): number {
  const isRecent = (one: string) => (entryAt(onDisk(one))?.ctimeMs ?? -1) >= notBefore - 20;
  return entryAt(onDisk([path, ...parentsOf(path)].find(isRecent) ?? path))?.ctimeMs ?? 0;
}
