// Git itself is not run for this: it would obey the repository's settings and hooks, outside the sandbox.
import {
  fstatSync,
  lchownSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt } from '../../paths.ts';
import { absolute, type SnapshotLocation } from '../git/places.ts';
import { parentsOf } from '../names.ts';
import { withoutLinks } from '../no-links.ts';
import { DRAFT_NAME } from '../scan/known-path.ts';
import type { UndoStep } from './plan.ts';

/** Tells a lock that a killed undo left from one of git's. A link gets its content in the same call that makes it. */
const OUR_LOCK = 'shellgate-undo';

/** Keeps git from changing a file, by git's own convention. */
export function withGitLock(path: string, action: () => unknown): Promise<void> {
  return withoutLinks(dirname(path), async (_, folder) => {
    const lock = `${folder}/${basename(path)}.lock`;
    if (attempt(() => readlinkSync(lock)) !== OUR_LOCK) {
      if (entryAt(lock)) throw new Error('git is using it');
      if (process.platform === 'win32') writeFileSync(lock, '', { flag: 'wx' });
      else symlinkSync(OUR_LOCK, lock);
    }
    try {
      await action();
    } finally {
      rmSync(lock, { force: true });
    }
  });
}

/** Removes the locks that a killed undo of these steps may have left. */
export async function clearLocks(location: SnapshotLocation, steps: readonly UndoStep[]): Promise<void> {
  const paths = steps.flatMap(({ path, git, isOneWay }) =>
    git && !isOneWay ? [path, `${git.folder}/packed-refs`] : [],
  );
  for (const path of new Set(paths))
    await withGitLock(absolute(location, path), () => undefined).catch(() => undefined);
}

/** Compare-and-swap: other worktrees share the ref, and may have moved it since the plan was made. */
export async function moveRef(location: SnapshotLocation, { path, from, to, git }: UndoStep): Promise<void> {
  const [loose, folder] = [absolute(location, path), absolute(location, git?.folder ?? '')];
  const [name, packed] = [loose.slice(folder.length + 1), `${folder}/packed-refs`];
  const isItsLine = (line: string) => line.split('\n')[0]?.endsWith(` ${name}`);
  const packedLines = async () => (await textAt(packed))?.split(/^(?!\^)/m) ?? [];
  const swap = async () => {
    const value = (await textAt(loose))?.trim() ?? (await packedLines()).find(isItsLine)?.split(' ')[0];
    if (value !== (from?.kind === 'ref' ? from.value : undefined)) throw new Error('it has just moved');
    if (to?.kind === 'ref') return replace(loose, `${to.value}\n`);
    await withGitLock(packed, async () => {
      const lines = await packedLines();
      if (lines.some(isItsLine)) await replace(packed, lines.filter((line) => !isItsLine(line)).join(''));
    });
    return withoutLinks(dirname(loose), (_, pinned) => rmSync(`${pinned}/${basename(loose)}`, { force: true }));
  };
  // A ref that is only packed may have no folder to hold its lock.
  await (entryAt(dirname(loose)) ? withGitLock(loose, swap) : swap().catch(unlessMissing));
  // An empty folder would be in the way of a ref with its name.
  for (const parent of to ? [] : parentsOf(name).slice(0, -2)) await removeIfEmpty(`${folder}/${parent}`);
}

function textAt(path: string): Promise<string | undefined> {
  const read = (file: number) => (fstatSync(file).isFile() ? readFileSync(file, 'utf8') : undefined);
  return withoutLinks(path, read).catch(unlessMissing);
}

function replace(path: string, text: string): Promise<void> {
  return withoutLinks(dirname(path), (descriptor, folder) => {
    const [draft, target, { uid, gid }] = [
      `${folder}/${DRAFT_NAME}`,
      `${folder}/${basename(path)}`,
      fstatSync(descriptor),
    ];
    rmSync(draft, { force: true });
    writeFileSync(draft, text, { flag: 'wx', mode: 0o644 });
    if (process.getuid?.() === 0) lchownSync(draft, uid, gid);
    if (entryAt(target)?.isDirectory()) rmdirSync(target);
    renameSync(draft, target);
  });
}

function removeIfEmpty(path: string): Promise<void> {
  return withoutLinks(dirname(path), (_, folder) => rmdirSync(`${folder}/${basename(path)}`)).catch(() => undefined);
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
}
