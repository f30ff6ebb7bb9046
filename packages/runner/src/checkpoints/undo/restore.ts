import {
  chmodSync,
  closeSync,
  constants,
  createReadStream,
  fchmodSync,
  fchownSync,
  fstatSync,
  ftruncateSync,
  futimesSync,
  lchownSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { pacer } from '../../pace.ts';
import { entryAt, realPath } from '../../paths.ts';
import { labelOf } from '../changes/summary.ts';
import { absolute, isInGitFolder, type SnapshotLocation } from '../git/places.ts';
import { onDisk } from '../names.ts';
import { withoutLinks } from '../no-links.ts';
import { DRAFT_NAME } from '../scan/known-path.ts';
import { type FileEntry, fileIn, hasSameContent, type Owned, SMALL_FILE_BYTES } from '../store/entry.ts';
import type { CheckpointStore } from '../store/store.ts';
import { moveRef, withGitLock } from './git-steps.ts';
import type { UndoStep } from './plan.ts';

const OWNER_MAY_ALL = 0o700;
const IS_ROOT = process.getuid?.() === 0;
const { O_RDONLY, O_WRONLY, O_NOFOLLOW, O_NONBLOCK, COPYFILE_EXCL, COPYFILE_FICLONE } = constants;

export interface Applied {
  /** The steps that were not carried out. */
  readonly left: ReadonlySet<UndoStep>;
  readonly failures: readonly string[];
}

/** Carries out the steps. Each is atomic, or leaves a state from which it can be repeated. */
export async function applySteps(
  location: SnapshotLocation,
  steps: readonly UndoStep[],
  store: CheckpointStore,
): Promise<Applied> {
  const problems = new Map<UndoStep, string | undefined>();
  const breathe = pacer();
  const each = async (ordered: readonly UndoStep[], action: (path: string, step: UndoStep) => unknown) => {
    for (const step of ordered) {
      try {
        await action(absolute(location, step.path), step);
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        problems.set(step, code ?? message);
      }
      await breathe();
    }
  };
  const refs = steps.filter(({ git }) => git?.role === 'ref');
  const files = steps.filter(({ git }) => git?.role !== 'ref');
  const clearing = (path: string, { from, to }: UndoStep) => from && inFolderOf(path, (pinned) => clear(pinned, to));

  await each(files.toReversed(), clearing);
  await each(files, (path, step) => {
    const put = () => inFolderOf(path, (pinned) => create(pinned, step, location, store));
    const needsLock = step.git && !step.isOneWay && step.to?.kind === 'file';
    return step.to && (needsLock ? withGitLock(path, put) : put());
  });
  // What held only files that have now moved back can go too.
  const notEmpty = files.filter((step) => !step.to && problems.get(step) === 'ENOTEMPTY');
  for (const step of notEmpty) problems.delete(step);
  await each(notEmpty.toReversed(), clearing);
  await each(files.toReversed(), (path, { to }) => to?.kind === 'folder' && settleFolder(path, to));
  // Refs come last, so that none names an object that is not back yet.
  await each([...refs.filter(({ to }) => !to), ...refs.filter(({ to }) => to)], (_, step) => moveRef(location, step));

  // A new folder stays while it holds what can be rebuilt, or what somebody has added since.
  const failed = [...problems].filter(([step, code]) => code !== 'ENOTEMPTY' || step.to);
  return {
    left: new Set(problems.keys()),
    failures: failed.map(([step, code]) => `${labelOf(step)} could not be restored (${code}).`),
  };
}

/** A file is not removed to make way for a file: that is replaced in one step. */
function clear(path: string, wanted: UndoStep['to']): void {
  const isFolder = entryAt(onDisk(path))?.isDirectory();
  if (isFolder === true && wanted?.kind !== 'folder') {
    attempt(() => unlinkSync(onDisk(`${path}/${DRAFT_NAME}`)));
    rmdirSync(onDisk(path));
  }
  if (isFolder === false && (!wanted || wanted.kind === 'folder')) unlinkSync(onDisk(path));
}

async function create(path: string, step: UndoStep, location: SnapshotLocation, store: CheckpointStore): Promise<void> {
  const { from, to, source } = step;
  if (source !== undefined)
    return inFolderOf(absolute(location, source), (moved) => renameSync(onDisk(moved), onDisk(path)));
  if (to?.kind === 'folder') return void (entryAt(onDisk(path)) || mkdirSync(onDisk(path), OWNER_MAY_ALL));
  const draft = `${dirname(path)}/${DRAFT_NAME}`;
  rmSync(draft, { force: true });
  try {
    if (to?.kind === 'link') {
      symlinkSync(onDisk(to.target), draft);
      if (IS_ROOT) lchownSync(draft, to.uid, to.gid);
    } else if (to?.kind === 'file') {
      const there = fileIn(from);
      const isSameFile = there?.ino === to.ino;
      if (there && isSameFile && hasSameContent(there, to)) return withFile(path, (file) => own(file, to));
      const content = store.contentOf(to);
      if (!content) throw new Error('no copy is left');
      // Its other names must get the content back too.
      if (isSameFile && to.linked && there?.linked && to.hash) return await writeInPlace(path, content, to);
      await writeDraft(draft, content, to, isInGitFolder(step.path));
    }
    renameSync(draft, onDisk(path));
  } finally {
    rmSync(draft, { force: true });
  }
}

async function writeDraft(draft: string, content: string, entry: FileEntry, isGits: boolean): Promise<void> {
  const isLinked =
    !entry.hash && entryAt(content)?.ino === entry.ino && attempt(() => linkSync(content, draft) ?? true);
  const isSmall = entry.size >= 0 && entry.size <= SMALL_FILE_BYTES;
  if (!isLinked && isSmall) writeFileSync(draft, readFileSync(content), { flag: 'wx', mode: 0o600 });
  else if (!isLinked) await copyFile(content, draft, COPYFILE_EXCL | COPYFILE_FICLONE);
  withFile(draft, (file) => {
    own(file, entry);
    // A source file gets the present time, so that builds notice it. Other files are known by theirs.
    if (entry.mtime > 0 && (isGits || !isSmall || !entry.hash)) futimesSync(file, new Date(), new Date(entry.mtime));
  });
}

async function writeInPlace(path: string, content: string, entry: FileEntry): Promise<void> {
  const file = openSync(onDisk(path), O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    if (fstatSync(file).ino !== entry.ino) throw new Error('it has just changed');
    ftruncateSync(file);
    for await (const chunk of createReadStream(content)) writeFileSync(file, chunk);
    own(file, entry);
    if (entry.size > SMALL_FILE_BYTES) futimesSync(file, new Date(), new Date(entry.mtime));
  } finally {
    closeSync(file);
  }
}

function withFile(path: string, use: (descriptor: number) => void): void {
  const descriptor = openSync(onDisk(path), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function settleFolder(path: string, entry: Owned): Promise<void> {
  // A folder that may not be read cannot be opened either.
  const isShut = !IS_ROOT && ((entryAt(path)?.mode ?? 0) & 0o400) === 0;
  if (isShut && realPath(path) === path) chmodSync(path, OWNER_MAY_ALL);
  return withoutLinks(path, (descriptor) => own(descriptor, entry));
}

function own(descriptor: number, { mode, uid, gid }: Owned): void {
  if (IS_ROOT) fchownSync(descriptor, uid, gid);
  fchmodSync(descriptor, mode);
}

/** Gives `action` a path that no link can redirect, in a folder that is writable for the moment. */
function inFolderOf(path: string, action: (pinned: string) => unknown): Promise<void> {
  return withoutLinks(dirname(path), async (descriptor, pinned) => {
    const { mode } = fstatSync(descriptor);
    const isLocked = (mode & OWNER_MAY_ALL) !== OWNER_MAY_ALL;
    if (isLocked) fchmodSync(descriptor, mode | OWNER_MAY_ALL);
    try {
      await action(`${pinned}/${basename(path)}`);
    } finally {
      if (isLocked) fchmodSync(descriptor, mode);
    }
  });
}
