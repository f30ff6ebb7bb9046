import { readdirSync, readFileSync } from 'node:fs';
import { type IsOwnSecret, isSettingsFile, join, secretKind } from '@shellgate/analyzer';
import { attempt, isCurrent, type Stamp, stampOf, targetAt } from '@shellgate/protocol/plain';

interface FolderListing {
  readonly stamp: Stamp | undefined;
  readonly folders: readonly string[];
  readonly names: readonly string[];
  readonly secrets: readonly string[];
}

/** They hold other people's files, and so many that walking them would take most of the time. */
const NOT_WALKED = /^(node_modules|\.git|\.?venv|site-packages|__pycache__|\.(mypy|pytest|ruff)_cache|\.gradle|Pods)$/;
const MOST_REMEMBERED = 50_000;
const LARGEST_FILE = 1 << 20;

const listings = new Map<string, FolderListing>();

/**
 * The secret files and settings files below a folder, nearest first. A folder is listed again only after its entries
 * have changed.
 */
export function secretFilesBelow(root: string, mostFolders: number, isOwnSecret: IsOwnSecret): string[] {
  if (listings.size > MOST_REMEMBERED) listings.clear();
  const files: string[] = [];
  const queue = [root];
  for (let next = 0; next < queue.length && next < mostFolders; next++) {
    const folder = queue[next] ?? root;
    const { folders, names, secrets } = listingOf(folder);
    for (const path of secrets) files.push(path);
    for (const path of folders) queue.push(path);
    if (!isOwnSecret) continue;
    for (const name of names) if (isOwnSecret(join(folder, name))) files.push(join(folder, name));
  }
  return files;
}

function listingOf(folder: string): FolderListing {
  const stats = targetAt(folder);
  const known = listings.get(folder);
  if (known && isCurrent(known.stamp, stats)) return known;
  const stamp = stampOf(stats);
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const names = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  const inside = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const listing = {
    stamp,
    folders: inside.filter((name) => !NOT_WALKED.test(name)).map((name) => join(folder, name)),
    names,
    secrets: [...names, ...(inside.includes('.git') ? ['.git/config'] : [])]
      .map((name) => join(folder, name))
      .filter(mayHoldSecrets),
  };
  listings.set(folder, listing);
  return listing;
}

export function mayHoldSecrets(path: string): boolean {
  return secretKind(path) !== undefined || isSettingsFile(path);
}

/** Only a plain file is opened: reading a pipe would block. */
export function settingsText(path: string): string | undefined {
  const stats = targetAt(path);
  const bytes = stats?.isFile() && stats.size <= LARGEST_FILE ? attempt(() => readFileSync(path)) : undefined;
  // Windows PowerShell saves text as UTF-16.
  return bytes?.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');
}
