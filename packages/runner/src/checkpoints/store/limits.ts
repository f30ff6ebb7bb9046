import { randomUUID } from 'node:crypto';
import { constants, copyFileSync, renameSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionSettings } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt, nearestFolder } from '../../paths.ts';

export const MIB = 1024 * 1024;
const DEFAULT_FLOOR = { bytes: 1024 * MIB, share: 0.1 };

export type CheckpointSettings = ExecutionSettings['checkpoints'];

/** What one checkpoint of a workspace can keep, as things stand. */
export interface CheckpointLimits {
  readonly maxFileBytes: number;
  /** For all its copies, old and new. */
  readonly room: number;
  /** For new copies: the free disk above the floor. */
  readonly spare: number;
  readonly canLink: boolean;
  readonly canClone: boolean;
}

const clones = new Map<string, boolean>();

export function limitsFor(workspace: string, stateFolder: string, settings: CheckpointSettings): CheckpointLimits {
  const folder = entryAt(stateFolder) ? stateFolder : nearestFolder(stateFolder);
  const canLink = isSameMount(workspace, folder);
  if (folder === stateFolder && !clones.has(folder)) clones.set(folder, hasClones(folder));
  return {
    maxFileBytes: settings.maxFileMiB * MIB,
    room: (settings.maxTotalMiB * MIB) / 2,
    spare: spareBytes(folder, settings),
    canLink,
    canClone: canLink && clones.get(folder) === true,
  };
}

export function spareBytes(folder: string, { minFreeMiB }: CheckpointSettings): number {
  const { bavail, blocks, bsize } = statfsSync(folder);
  const usual = Math.min(DEFAULT_FLOOR.bytes, blocks * bsize * DEFAULT_FLOOR.share);
  return bavail * bsize - (minFreeMiB === undefined ? usual : minFreeMiB * MIB);
}

/** Links do not cross mounts, even of one disk. Linux says so of a rename before it looks for the file. */
function isSameMount(a: string, b: string): boolean {
  const missing = randomUUID();
  try {
    renameSync(join(a, missing), join(b, missing));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EXDEV') return false;
  }
  return entryAt(a)?.dev === entryAt(b)?.dev;
}

function hasClones(folder: string): boolean {
  const [original, clone] = [join(folder, randomUUID()), join(folder, randomUUID())];
  const works = attempt(() => {
    writeFileSync(original, 'probe', { mode: 0o600 });
    copyFileSync(original, clone, constants.COPYFILE_FICLONE_FORCE);
    return true;
  });
  for (const path of [original, clone]) rmSync(path, { force: true });
  return works === true;
}
