import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  lchownSync,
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
import { basename, dirname } from 'node:path';
import { pacer } from '../pace.ts';
import { entryAt, realPath } from '../paths.ts';
import { withoutLinks } from './no-links.ts';
import type { Objects } from './objects.ts';
import type { Difference, Entry, Saved } from './tree.ts';

const OWNER_MAY_ALL = 0o700;
const IS_ROOT = process.getuid?.() === 0;

/** Carries out the steps, and returns a note on each that failed. */
export async function applySteps(workspace: string, steps: readonly Difference[], objects: Objects): Promise<string[]> {
  const failures = new Map<string, string>();
  const breathe = pacer();
  const each = async (ordered: readonly Difference[], action: (path: string, step: Difference) => unknown) => {
    for (const step of ordered) {
      try {
        await action(`${workspace}/${step.path}`, step);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        // A new folder stays while it holds files that are ignored, or that someone has added since.
        if (code !== 'ENOTEMPTY' || step.to) failures.set(step.path, `${step.path} could not be restored (${code}).`);
      }
      await breathe();
    }
  };
  const deepestFirst = steps.toReversed();
  await each(deepestFirst, (path, { from, to }) => from && inFolderOf(path, (pinned) => clear(pinned, to)));
  await each(
    steps,
    (path, { to }) => to && to.kind !== 'skipped' && inFolderOf(path, (pinned) => create(pinned, to, objects)),
  );
  await each(deepestFirst, (path, { to }) => to?.kind === 'folder' && settleFolder(path, to));
  return [...failures.values()];
}

/** A file is not removed to make way for a file: that is replaced in one step. */
function clear(path: string, wanted: Entry | undefined): void {
  const isFolder = entryAt(path)?.isDirectory();
  if (isFolder === true && wanted?.kind !== 'folder') rmdirSync(path);
  if (isFolder === false && (!wanted || wanted.kind === 'folder')) unlinkSync(path);
}

function create(path: string, entry: Saved, objects: Objects): void {
  if (entry.kind === 'folder') {
    if (!entryAt(path)) mkdirSync(path, OWNER_MAY_ALL);
    return;
  }
  const draft = `${dirname(path)}/.shellgate-${randomUUID()}`;
  try {
    if (entry.kind === 'link') writeLink(draft, entry);
    else writeFile(draft, readFileSync(objects.pathOf(entry.hash)), entry);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

function writeLink(path: string, { target, uid, gid }: Extract<Saved, { kind: 'link' }>): void {
  symlinkSync(target, path);
  if (IS_ROOT) lchownSync(path, uid, gid);
}

function writeFile(path: string, content: Buffer, entry: Saved): void {
  const descriptor = openSync(path, 'wx', 0o600);
  try {
    writeFileSync(descriptor, content);
    setOwnership(descriptor, entry);
  } finally {
    closeSync(descriptor);
  }
}

function settleFolder(path: string, entry: Saved): Promise<void> {
  // A folder that may not be read cannot be opened either.
  const isShut = !IS_ROOT && ((entryAt(path)?.mode ?? 0) & 0o400) === 0;
  if (isShut && realPath(path) === path) chmodSync(path, OWNER_MAY_ALL);
  return withoutLinks(path, (descriptor) => setOwnership(descriptor, entry));
}

function setOwnership(descriptor: number, { mode, uid, gid }: Saved): void {
  if (IS_ROOT) fchownSync(descriptor, uid, gid);
  fchmodSync(descriptor, mode);
}

/** Gives `action` a path that no link can redirect, in a folder that is writable for the moment. */
function inFolderOf(path: string, action: (pinned: string) => void): Promise<void> {
  return withoutLinks(dirname(path), (descriptor, pinned) => {
    const { mode } = fstatSync(descriptor);
    const isLocked = (mode & OWNER_MAY_ALL) !== OWNER_MAY_ALL;
    if (isLocked) fchmodSync(descriptor, mode | OWNER_MAY_ALL);
    try {
      action(`${pinned}/${basename(path)}`);
    } finally {
      if (isLocked) fchmodSync(descriptor, mode);
    }
  });
}
