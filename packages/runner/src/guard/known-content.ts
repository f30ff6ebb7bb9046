import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import type { GitFolders } from '../git/repository.ts';
import type { Tracked } from '../git/tracked.ts';
import { entryAt, readSmallFile } from '../paths.ts';

const MAX_REFS = 500;
const MAX_CONTENT_BYTES = 1024 * 1024;

/** What protected files held before the command began: on disk, or in a branch or stash. To put that back plants nothing. */
export class KnownContent {
  readonly #removed = new Map<string, Buffer>();
  readonly #repository: GitFolders | undefined;
  readonly #commits: readonly string[];
  readonly #tracked: Tracked;

  /** With `repository`, its refs are noted now, before the command can add to them. */
  constructor(tracked: Tracked, repository: GitFolders | undefined) {
    this.#tracked = tracked;
    this.#repository = repository;
    this.#commits = repository ? commitsOf(repository) : [];
  }

  /** Call before the file is removed. */
  remember(path: string): void {
    const content = contentAt(path);
    if (content) this.#removed.set(path, content);
  }

  mayKnow(path: string, original: string): boolean {
    return this.#commits.length > 0 || this.#removed.has(path) || entryAt(original)?.isFile() === true;
  }

  /** `original` is the file of the same name in the workspace's own working tree. */
  async has(path: string, original: string, content: Buffer): Promise<boolean> {
    if ([this.#removed.get(path), contentAt(original)].some((known) => known?.equals(content))) return true;
    if (!this.#repository) return false;
    const name = relative(this.#repository.top, original);
    // A stash keeps untracked files in its third parent.
    const versions = this.#commits.flatMap((commit) => [`${commit}:${name}`, `${commit}^3:${name}`]);
    const id = createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
    return !name.includes('\n') && (await this.#tracked.idsOf(this.#repository, versions)).includes(id);
  }
}

export function contentAt(path: string): Buffer | undefined {
  const entry = entryAt(path);
  return entry?.isFile() && entry.size <= MAX_CONTENT_BYTES ? attempt(() => readFileSync(path)) : undefined;
}

function commitsOf({ gitFolder, commonFolder }: GitFolders): string[] {
  const refs = join(commonFolder, 'refs');
  const loose = (attempt(() => readdirSync(refs, { recursive: true, encoding: 'utf8' })) ?? []).sort();
  const files = [
    ...[join(gitFolder, 'HEAD'), join(commonFolder, 'logs/refs/stash')],
    ...loose.slice(0, MAX_REFS).map((name) => join(refs, name)),
    join(commonFolder, 'packed-refs'),
  ];
  return [...new Set(files.flatMap((file) => readSmallFile(file).match(/\b[0-9a-f]{40}\b/g) ?? []))].slice(0, MAX_REFS);
}
