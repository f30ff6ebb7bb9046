import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { isRebuildable, isSettingsFile, isSource, looksLikeSettings, secretKind } from '@shellgate/analyzer';
import { attempt, isCurrent, type Stamp, stampOf } from '@shellgate/protocol/plain';
import { pacer } from '../pace.ts';
import { entryAt } from '../paths.ts';

const MAX_REMEMBERED_FOLDERS = 200_000;
const NOT_SURVEYED = new Set(['/proc', '/sys', '/dev', '/usr', '/tmp', '/var/tmp']);

/** Too large to search, and full of test keys and certificates that programs need. */
const DEPENDENCIES =
  /^(node_modules|bower_components|site-packages|\.?venv|\.(tox|nox|eggs|gradle|cache|git)|__pycache__)$/i;

/** Where a tool puts other people's code, and where a build puts what its tests need. */
const FETCHED_OR_FIXTURES =
  /\/(vendor|Pods|\.terraform|_?deps|checkouts|([^/]*[._-])?(tests?|testdata|fixtures?|examples?)([._-][^/]*)?)\//i;

/** Whether a survey of the workspace reaches this folder, and takes every kind of secret in it for one. */
export function isSurveyed(folder: string, workspace: string): boolean {
  const inner = relative(workspace, folder);
  return !isRebuildable(inner) && !inner.split('/').some((name) => DEPENDENCIES.test(name));
}

export interface SurveyFindings {
  readonly secrets: string[];
  /** Settings files and the like, which are secrets if they hold one. */
  readonly settings: string[];
  /** Files that only look like settings, which are secrets if they hold one and git ignores them. */
  readonly lookAlikes: string[];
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
      const isDependency = folder !== root && DEPENDENCIES.test(basename(folder));
      if (listing.secrets.length + listing.lookAlikes.length > 0) {
        const isOwn = !isDependency && !FETCHED_OR_FIXTURES.test(`${folder.slice(root.length)}/`);
        for (const path of listing.secrets) {
          if (!isBuilt || secretKind(path) === 'credentials') into.secrets.push(path);
          // Builds ship lists of certificates, which have the same ending.
          else if (isOwn) into[path.endsWith('.pem') ? 'settings' : 'secrets'].push(path);
        }
        for (const path of isOwn ? listing.lookAlikes : []) if (!isBuilt || !isSource(path)) into.lookAlikes.push(path);
      }
      // A build's repositories are downloads.
      for (const kind of isBuilt
        ? (['settings', 'sockets'] as const)
        : (['settings', 'sockets', 'repositories', 'unreadable'] as const)) {
        for (const path of listing[kind]) into[kind].push(path);
      }
      const below = isDependency ? [] : listing.folders;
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
        else if (entry.isFile() && looksLikeSettings(`/${entry.name}`)) listing.lookAlikes.push(path);
        else if (entry.isDirectory() && !NOT_SURVEYED.has(path)) listing.folders.push(path);
      }
    }
    this.#listings.set(folder, listing);
    return listing;
  }
}

export function noFindings(): SurveyFindings {
  return { secrets: [], settings: [], lookAlikes: [], sockets: [], repositories: [], unreadable: [] };
}
