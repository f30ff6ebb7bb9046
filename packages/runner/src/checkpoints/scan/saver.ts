import { fstatSync, readFileSync } from 'node:fs';
import { isDatabase } from '@shellgate/analyzer';
import { entryAt } from '@shellgate/protocol/plain';
import { pacer } from '../../pace.ts';
import { isInGitFolder, isObjectPath } from '../git/places.ts';
import { stagedDigest } from '../git/staged.ts';
import { withoutLinks } from '../no-links.ts';
import { actsOn, mayWriteTo, type Reach } from '../reach.ts';
import { databaseOf, withJournals } from '../sqlite.ts';
import { type FileEntry, fileIn } from '../store/entry.ts';
import { type CheckpointLimits, MIB } from '../store/limits.ts';
import type { CheckpointStore } from '../store/store.ts';
import { allot, type Claimants, isSmall, linkIsEnough, sizeOf } from './allot.ts';
import type { KnownPath } from './known-path.ts';

const MAX_GIT_STATE_BYTES = 256 * MIB;

export interface SaveOptions {
  /** The checkpoint that holds links and clones. Without one, files are only copied. */
  readonly holder?: string;
  readonly reach: Reach;
  /** A sandbox will keep the command from what is not saved. */
  readonly guarded?: boolean;
  /** Large files to copy although the command cannot change them. */
  readonly alsoCopies?: (file: KnownPath) => boolean;
  readonly onCopied?: (bytes: number, of: number) => void;
}

export interface Saved {
  /** Files that the command could destroy for good. */
  readonly unsaved: KnownPath[];
  /** A database changed while it was copied, so its files may not belong together. */
  readonly isTorn: boolean;
}

/** Keeps files that have no copy yet, each in the cheapest way that survives what the command can do to it. */
export async function saveFiles(
  store: CheckpointStore,
  files: Claimants,
  limits: CheckpointLimits,
  saving: SaveOptions,
): Promise<Saved> {
  const { holder, reach, guarded, alsoCopies, onCopied } = saving;
  const breathe = pacer();
  const isExposed = (file: KnownPath) => Boolean(reach.roams || reach.git) || actsOn(reach, file.path).length > 0;
  const hold = async (how: 'link' | 'clone', file: KnownPath) =>
    holder !== undefined && (await store.held[how](holder, file.path, file.entry as FileEntry));
  const wanted: KnownPath[] = [];
  for (const file of files.wanted) {
    await breathe();
    const inGit = isInGitFolder(file.key);
    if (inGit && file.name === 'index') await noteStaged(file);
    if (inGit && isGitsState(file)) await copy(store, file);
    else if (isSmall(file) || alsoCopies?.(file)) wanted.push(file);
    else if (isExposed(file) && !(limits.canClone && (await hold('clone', file)))) {
      // A link makes git read a tracked file again, so one that git may leave alone is better copied, once.
      const prefersLink = linkIsEnough(file, reach) && (inGit || actsOn(reach, file.path).length > 0);
      if (!(prefersLink && (await hold('link', file)))) wanted.push(file);
    }
  }

  const granted = await allot({ ...files, wanted }, reach, limits);
  const total = [...granted].reduce((sum, file) => sum + sizeOf(file), 0);
  let done = 0;
  for (const file of granted) {
    await copy(store, file);
    done += sizeOf(file);
    onCopied?.(done, total);
    await breathe();
  }

  const unsaved: KnownPath[] = [];
  for (const file of wanted.filter((one) => !fileIn(one.entry)?.hash && isExposed(one))) {
    await breathe();
    if (limits.canClone && (await hold('clone', file))) continue;
    const isEnough = linkIsEnough(file, reach);
    // Without a sandbox, a link at least outlives a delete.
    const isLinked =
      (isEnough || !guarded || actsOn(reach, file.path).includes('removes')) && (await hold('link', file));
    if (!isLinked || (!isEnough && mayWriteTo(reach, file.path))) unsaved.push(file);
  }
  return { unsaved, isTorn: [...granted].some(hasMovedOn) };
}

/** Refs and the like. Without them an undo would take a branch for a new one, so no limit applies. */
function isGitsState(file: KnownPath): boolean {
  return (
    !isObjectPath(file.key) && (isSmall(file) || (file.name === 'packed-refs' && sizeOf(file) < MAX_GIT_STATE_BYTES))
  );
}

async function noteStaged(file: KnownPath): Promise<void> {
  const entry = file.entry as FileEntry;
  if (entry.staged || entry.size > MAX_GIT_STATE_BYTES) return;
  const staged = await read(file, (descriptor) => stagedDigest(readFileSync(descriptor)));
  if (staged) file.set({ ...entry, staged });
}

async function copy(store: CheckpointStore, file: KnownPath): Promise<void> {
  const entry = file.entry as FileEntry;
  const hash = await read(file, (descriptor) => store.objects.putFile(descriptor, entry.size));
  if (hash) file.set({ ...entry, hash });
}

async function read<Result>(
  { path }: KnownPath,
  use: (descriptor: number) => Result | Promise<Result>,
): Promise<Result | undefined> {
  let isOpen = false;
  try {
    return await withoutLinks(path, (descriptor) => {
      isOpen = true;
      return fstatSync(descriptor).isFile() ? use(descriptor) : undefined;
    });
  } catch (error) {
    // Trouble with the store, such as a full disk, is no reason to go without this file.
    if (isOpen) throw error;
    return undefined;
  }
}

function hasMovedOn({ name, parent }: KnownPath): boolean {
  if (!parent || (!isDatabase(name) && databaseOf(name) === name)) return false;
  const family = withJournals(databaseOf(name)).filter((member) => !member.endsWith('-shm'));
  return family.some((member) => {
    const seen = fileIn(parent.children?.find((child) => child.name === member)?.entry);
    const now = entryAt(`${parent.path}/${member}`);
    return seen?.size !== now?.size || seen?.mtime !== (now ? Math.round(now.mtimeMs) : undefined);
  });
}
