import { chmodSync, rmSync } from 'node:fs';
import { TEMP_FOLDERS } from '../confinement/plan.ts';
import { entryAt, foldersBetween, isWithin } from '../paths.ts';
import type { Identity } from '../process/identity.ts';
import type { Scratch } from '../process/scratch.ts';

/** A session's own /tmp and /var/tmp. */
export class TempFolder {
  readonly path: string;
  /** What bubblewrap made here only to mount the host's files on. */
  readonly #mountPoints = new Set<string>();

  constructor(scratch: Scratch, owner: Identity) {
    this.path = scratch.folder(owner);
    for (const folder of TEMP_FOLDERS) scratch.folder(owner, this.path + folder);
    chmodSync(`${this.path}/var`, 0o711);
  }

  /** Whether a command has put something at `path`. */
  holds(path: string): boolean {
    const entry = entryAt(this.path + path);
    return entry !== undefined && (!this.#mountPoints.has(path) || (entry.isFile() && entry.size > 0));
  }

  /** bubblewrap follows links while it makes mount points, so one planted here could lead it to the host's files. */
  prepare(mountPaths: readonly string[]): void {
    for (const folder of TEMP_FOLDERS) {
      const below = mountPaths.filter((path) => path !== folder && isWithin(path, folder));
      for (const path of new Set(below.flatMap((path) => [...foldersBetween(folder, path), path]))) {
        const entry = entryAt(this.path + path);
        if (entry?.isSymbolicLink()) rmSync(this.path + path);
        if (!entry || entry.isSymbolicLink()) this.#mountPoints.add(path);
      }
    }
  }
}
