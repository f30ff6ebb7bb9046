import { chmodSync, readlinkSync, rmdirSync, rmSync, symlinkSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { TEMP_FOLDERS } from '../confinement/plan.ts';
import { entryAt, foldersBetween, isWithinAny, outermost, realPath } from '../paths.ts';
import type { Identity } from '../process/identity.ts';
import type { Scratch } from '../process/scratch.ts';
import type { Mount } from './mounts.ts';

/** A session's own /tmp and /var/tmp. */
export class TempFolder {
  readonly path: string;
  /** What bubblewrap made here only to mount the host's files on. */
  readonly #mountPoints = new Set<string>();
  readonly #scratch: Scratch;
  readonly #owner: Identity;
  #sandboxes = 0;

  constructor(scratch: Scratch, owner: Identity) {
    this.#scratch = scratch;
    this.#owner = owner;
    this.path = scratch.folder(owner);
    for (const folder of TEMP_FOLDERS) scratch.folder(owner, this.path + folder);
    chmodSync(`${this.path}/var`, 0o711);
  }

  /** Whether a command has put something at `path`. */
  holds(path: string): boolean {
    const entry = entryAt(this.path + path);
    return entry !== undefined && (!this.#mountPoints.has(path) || (entry.isFile() && entry.size > 0));
  }

  /** Counts a sandbox in, and returns the function that counts it out. */
  enter(): () => void {
    this.#sandboxes++;
    return () => void this.#sandboxes--;
  }

  /** Makes room for the mounts that lie in here, and returns those that are left for bubblewrap. */
  prepare(mounts: readonly Mount[]): Mount[] {
    const inside = mounts.filter(({ path }) => isWithinAny(path, TEMP_FOLDERS) && !TEMP_FOLDERS.includes(path));
    const uncovered = outermost(inside.map(({ path }) => path));
    const ownLinks = inside.filter(({ path, how }) => how[0] === '--symlink' && uncovered.includes(path));
    const links = new Map(ownLinks.map(({ path, how }) => [path, how[1]]));
    const points = inside.flatMap(({ path }) => [...foldersBetween('/', path), path]);
    const wanted = new Set(points.filter((path) => isWithinAny(dirname(path), TEMP_FOLDERS)));
    if (this.#sandboxes === 1) this.#clearExcept(wanted);
    for (const path of wanted) this.#makeRoom(path, links.get(path));
    return mounts.filter(({ path }) => !links.has(path));
  }

  /** bubblewrap follows links while it makes mount points, so one planted here could lead it to the host's files. */
  #makeRoom(path: string, linkTo: string | undefined): void {
    const own = this.path + path;
    const entry = entryAt(own);
    if (entry && (!entry.isSymbolicLink() || readlinkSync(own) === linkTo)) return;
    if (entry) rmSync(own);
    this.#mountPoints.add(path);
    if (linkTo === undefined) return;
    // Two sandboxes that start together could not both make the link.
    for (const folder of foldersBetween(this.path, own))
      if (!entryAt(folder)) this.#scratch.folder(this.#owner, folder);
    symlinkSync(linkTo, own);
  }

  /** An empty mount point of an earlier command would pass for the host's file or folder. */
  #clearExcept(wanted: ReadonlySet<string>): void {
    for (const path of [...this.#mountPoints].reverse().filter((one) => !wanted.has(one))) {
      const own = this.path + path;
      if (realPath(dirname(own)) === dirname(own) && !this.holds(path))
        attempt(() => (entryAt(own)?.isDirectory() ? rmdirSync(own) : unlinkSync(own)));
      if (!entryAt(own)) this.#mountPoints.delete(path);
    }
  }
}
