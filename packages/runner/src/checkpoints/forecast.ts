import { accessSync, constants } from 'node:fs';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt } from '../paths.ts';
import { rebuildableNote } from './coverage.ts';
import { printable } from './names.ts';
import { destroys, leadsTo, type Named, namesRebuildable, type PlannedEffects, reachOf } from './reach.ts';
import { allot, linkIsEnough } from './scan/allot.ts';
import type { KnownPath } from './scan/known-path.ts';
import { WorkspaceScanner } from './scan/scanner.ts';
import { fileIn, SMALL_FILE_BYTES } from './store/entry.ts';
import { type CheckpointSettings, limitsFor } from './store/limits.ts';

const NEAR_DEPTH = 3;

export interface CheckpointConfig {
  readonly stateFolder: string;
  readonly settings: CheckpointSettings;
}

/**
 * The files that a command names and that its checkpoint could not save, as absolute paths. It changes nothing.
 * With `unguarded`, no sandbox will run it, so all that it could reach counts.
 */
export async function forecastUnsaved(
  job: PlannedEffects,
  { stateFolder, settings }: CheckpointConfig,
  unguarded = false,
): Promise<string[]> {
  const reach = reachOf(job);
  const isAnywhere = unguarded && (reach.roams || reach.git);
  const named = reach.named.filter(({ act }) => act !== 'may-write');
  if ((named.length === 0 && !isAnywhere) || !entryAt(job.workspace)?.isDirectory()) return [];
  const limits = limitsFor(job.workspace, stateFolder, settings);
  const hasRoom = Math.min(limits.room, limits.spare) > named.length * SMALL_FILE_BYTES;
  if (!isAnywhere && hasRoom && named.every(isSmallOrMissing)) return [];

  const only = isAnywhere ? undefined : (path: string) => leadsTo({ named }, path);
  const { pending, unreadable } = await new WorkspaceScanner(job.workspace).scan({ takesIn: () => false, only });
  const isAtStake = ({ path }: KnownPath) => isAnywhere || destroys(reach, path);
  const unlinked = pending.filter(
    (file) => isAtStake(file) && !(limits.canLink && linkIsEnough(file, reach) && mayLink(file)),
  );
  const bytes = unlinked.reduce((sum, { entry }) => sum + (fileIn(entry)?.size ?? 0), 0);
  const copied = await allot(
    { wanted: unlinked, bytes, all: () => unlinked, clean: async () => () => false },
    reach,
    limits,
  );
  const unsaved = unlinked.filter((file) => !isReadable(file.onDisk) || !(copied.has(file) || limits.canClone));
  return [...unsaved, ...unreadable.filter(isAtStake)].map(({ path }) => printable(path));
}

/** A note on the dependencies and build output within the command's reach. Where that is everything, it looks near the top. */
export async function forecastRebuildable(job: PlannedEffects): Promise<string[]> {
  const reach = reachOf(job);
  if ((!reach.roams && reach.named.length === 0) || !entryAt(job.workspace)?.isDirectory()) return [];
  const isNear = (path: string) => path.slice(job.workspace.length).split('/').length <= NEAR_DEPTH + 1;
  const { rebuildable } = await new WorkspaceScanner(job.workspace).scan({
    takesIn: ({ path }, isFolder) => namesRebuildable(reach, path, isFolder),
    only: (path) => leadsTo(reach, path) || (reach.roams === true && isNear(path) && !path.endsWith('/.git')),
  });
  return rebuildableNote(rebuildable, reach);
}

function isSmallOrMissing({ path, match }: Named): boolean {
  const stats = match === 'exact' && entryAt(path);
  if (!stats) return match === 'exact';
  return (
    !stats.isDirectory() &&
    stats.size <= SMALL_FILE_BYTES &&
    !entryAt(`${path}-wal`) &&
    (!stats.isFile() || isReadable(path))
  );
}

/** Linux lets only root link to somebody else's file. */
function mayLink({ entry }: KnownPath): boolean {
  return [0, undefined, fileIn(entry)?.uid].includes(process.getuid?.());
}

function isReadable(path: string | Buffer): boolean {
  return attempt(() => accessSync(path, constants.R_OK) ?? true) === true;
}
