import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { isRebuildable, isSettingsFile, secretKind } from '@shellgate/analyzer';
import { attempt, isCurrent, type Stamp, stampOf } from '@shellgate/protocol/plain';
import { pacer } from '../pace.ts';
import { entryAt } from '../paths.ts';

const MAX_REMEMBERED_FOLDERS = 200_000;
const NOT_SURVEYED = new Set(['/proc', '/sys', '/dev', '/usr', '/tmp', '/var/tmp']);

/** Too large to search, and full of test keys and certificates that programs need. */
const DEPENDENCIES =
  /^(node_modules|bower_components|site-packages|\.?venv|\.(tox|nox|eggs|gradle|cache|git)|__pycache__)$/i;

/** Whether a survey of the workspace reaches this folder, and takes every kind of secret in it for one. */
export function isSurveyed(folder: string, workspace: string): boolean {
  const inner = relative(workspace, folder);
  return !isRebuildable(inner) && !inner.split('/').some((name) => DEPENDENCIES.test(name));
}

export interface SurveyFindings {
  readonly secrets: string[];
  /** Settings files, which are secrets if they hold one. */
  readonly settings: string[];
  readonly sockets: string[];
  /** Folders that hold a `.git`. */
  readonly repositories: string[];
  /** Folders that could not be listed, so that anything may be in them. */
  readonly unreadable: string[];
}

interface SurveyListing extends SurveyFindings {
  readonly stamp: Stamp | undefined;
  readonly folders: string[];
}

/** Finds what must be covered in a tree. A folder is listed again only after its entries have changed. */
export class Surveyor {
  readonly #listings = new Map<string, SurveyListing>();

  /** Nearest folders first, up to `maxFolders`. Of a dependency folder, only the top is looked at. */
  async survey(root: string, maxFolders: number, into: SurveyFindings): Promise<void> {
    if (this.#listings.size > MAX_REMEMBERED_FOLDERS) this.#listings.clear();
    const breathe = pacer();
    const queue = [root];
    for (const folder of queue) {
      const listing = this.#listingOf(folder);
      const isBuilt = folder !== root && !isSurveyed(folder, root);
      // Builds copy settings that hold credentials. Their keys are test fixtures, and their repositories downloads.
      for (const path of listing.secrets) if (!isBuilt || secretKind(path) === 'credentials') into.secrets.push(path);
      for (const kind of isBuilt
        ? (['settings', 'sockets'] as const)
        : (['settings', 'sockets', 'repositories', 'unreadable'] as const)) {
        for (const path of listing[kind]) into[kind].push(path);
      }
      const below = folder !== root && DEPENDENCIES.test(basename(folder)) ? [] : listing.folders;
      for (const path of below) if (queue.length < maxFolders) queue.push(path);
      await breathe();
    }
  }

  #listingOf(folder: string): SurveyListing {
    const stats = entryAt(folder);
    const known = this.#listings.get(folder);
    if (known && isCurrent(known.stamp, stats)) return known;
    const listing: SurveyListing = { ...noFindings(), stamp: stampOf(stats), folders: [] };
    if (!stats?.isDirectory()) return listing;
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
    if (!entries || !entryAt(`${folder}/.`)) listing.unreadable.push(folder);
    else {
      for (const entry of entries) {
        const path = join(folder, entry.name);
        if (entry.name === '.git') listing.repositories.push(folder);
        else if (entry.isSocket()) listing.sockets.push(path);
        else if (!entry.isDirectory() && secretKind(path)) listing.secrets.push(path);
        else if (entry.isFile() && isSettingsFile(path)) listing.settings.push(path);
        else if (entry.isDirectory() && !NOT_SURVEYED.has(path)) listing.folders.push(path);
      }
    }
    this.#listings.set(folder, listing);
    return listing;
  }
}

export function noFindings(): SurveyFindings {
  return { secrets: [], settings: [], sockets: [], repositories: [], unreadable: [] };
}
