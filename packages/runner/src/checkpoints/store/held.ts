import { chmodSync, constants, copyFileSync, linkSync, mkdirSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { pacer } from '../../pace.ts';
import { entryAt } from '../../paths.ts';
import { onDisk } from '../names.ts';
import { withoutLinks } from '../no-links.ts';
import type { FileEntry } from './entry.ts';

export function versionOf({ ino, size, mtime }: FileEntry): string {
  return `${ino}-${size}-${mtime}`;
}

/**
 * Files that a checkpoint keeps without copying them. A clone is as good as a copy. A hard link outlives a delete or a
 * rename, but not a write in place, so its size and time are checked before it is trusted.
 */
export class HeldFiles {
  readonly #folder: string;
  #holders: Map<string, string[]> | undefined;

  constructor(parent: string) {
    this.#folder = join(parent, 'held');
  }

  link(id: string, path: string, file: FileEntry): Promise<boolean> {
    return this.#add(id, file, (kept) =>
      withoutLinks(dirname(path), (_, folder) => linkSync(onDisk(`${folder}/${basename(path)}`), kept)),
    );
  }

  clone(id: string, path: string, file: FileEntry): Promise<boolean> {
    return this.#add(id, file, (kept) =>
      withoutLinks(path, (_, source) => {
        copyFileSync(source, kept, constants.COPYFILE_FICLONE_FORCE);
        chmodSync(kept, 0o600);
        utimesSync(kept, new Date(), new Date(file.mtime));
      }),
    );
  }

  /** Where the file's content is, whichever checkpoint holds it. */
  find(file: FileEntry): string | undefined {
    return this.#index()
      .get(versionOf(file))
      ?.find((path) => isIntact(path, file));
  }

  /** Lets go of each of a checkpoint's files that is not `wanted`. */
  async release(id: string, wanted: (version: string) => boolean = () => false): Promise<void> {
    const [folder, breathe] = [join(this.#folder, id), pacer()];
    if (!entryAt(folder)) return;
    for (const version of namesOf(folder)) {
      const path = join(folder, version);
      if (!wanted(version)) rmSync(path, { force: true });
      else if (entryAt(path)?.nlink === 1) attempt(() => chmodSync(path, 0o600));
      await breathe();
    }
    if (namesOf(folder).length === 0) rmSync(folder, { recursive: true, force: true });
    this.forget();
  }

  ids(): string[] {
    return namesOf(this.#folder);
  }

  forget(): void {
    this.#holders = undefined;
  }

  async #add(id: string, file: FileEntry, make: (kept: string) => Promise<void>): Promise<boolean> {
    const kept = join(this.#folder, id, versionOf(file));
    mkdirSync(dirname(kept), { recursive: true, mode: 0o700 });
    if (!entryAt(kept)) await make(kept).catch(() => undefined);
    this.forget();
    if (isIntact(kept, file)) return true;
    rmSync(kept, { force: true });
    return false;
  }

  #index(): Map<string, string[]> {
    if (this.#holders) return this.#holders;
    const holders = new Map<string, string[]>();
    for (const id of this.ids()) {
      for (const version of namesOf(join(this.#folder, id)))
        holders.set(version, [...(holders.get(version) ?? []), join(this.#folder, id, version)]);
    }
    this.#holders = holders;
    return holders;
  }
}

function isIntact(path: string, { size, mtime }: FileEntry): boolean {
  const stats = entryAt(path);
  return stats?.isFile() === true && stats.size === size && (mtime === 0 || Math.round(stats.mtimeMs) === mtime);
}

function namesOf(folder: string): string[] {
  return entryAt(folder) ? readdirSync(folder) : [];
}
