import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isRebuildable, secretKind } from '@shellgate/analyzer/paths/places';
import { attempt } from '@shellgate/protocol/attempt';
import { pacer } from '../pace.ts';
import { entryAt } from '../paths.ts';
import { isCurrent, type Stamp, stampOf } from '../stamp.ts';

const MAX_REMEMBERED_FOLDERS = 200_000;
const NOT_SURVEYED = new Set(['/proc', '/sys', '/dev', '/usr', '/tmp', '/var/tmp']);

export interface Findings {
  readonly secrets: string[];
  readonly sockets: string[];
  /** Folders that hold a `.git`. */
  readonly repositories: string[];
  /** Folders that could not be listed, so that anything may be in them. */
  readonly unreadable: string[];
}

interface Listing extends Findings {
  readonly stamp: Stamp | undefined;
  readonly folders: string[];
}

/** Finds what must be covered in a tree. A folder is listed again only after its entries have changed. */
export class Surveyor {
  readonly #listings = new Map<string, Listing>();

  /** Nearest folders first, up to `maxFolders`. Dependency and build folders are passed over. */
  async survey(root: string, maxFolders: number, into: Findings): Promise<void> {
    if (this.#listings.size > MAX_REMEMBERED_FOLDERS) this.#listings.clear();
    const breathe = pacer();
    const queue = [root];
    for (const folder of queue) {
      const listing = this.#listingOf(folder);
      for (const kind of ['secrets', 'sockets', 'repositories', 'unreadable'] as const) {
        for (const path of listing[kind]) into[kind].push(path);
      }
      for (const path of listing.folders) if (queue.length < maxFolders) queue.push(path);
      await breathe();
    }
  }

  #listingOf(folder: string): Listing {
    const stats = entryAt(folder);
    const known = this.#listings.get(folder);
    if (known && isCurrent(known.stamp, stats)) return known;
    const listing: Listing = { ...noFindings(), stamp: stats && stampOf(stats), folders: [] };
    if (!stats?.isDirectory()) return listing;
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
    if (!entries || !entryAt(`${folder}/.`)) listing.unreadable.push(folder);
    else {
      for (const entry of entries) {
        const path = join(folder, entry.name);
        if (entry.name === '.git') listing.repositories.push(folder);
        else if (entry.isSocket()) listing.sockets.push(path);
        else if (!entry.isDirectory() && secretKind(path)) listing.secrets.push(path);
        else if (entry.isDirectory() && !isRebuildable(entry.name) && !NOT_SURVEYED.has(path))
          listing.folders.push(path);
      }
    }
    this.#listings.set(folder, listing);
    return listing;
  }
}

export function noFindings(): Findings {
  return { secrets: [], sockets: [], repositories: [], unreadable: [] };
}
