import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isCurrent, type Stamp, stampOf } from '@shellgate/protocol/plain';
import { execa } from 'execa';
import { entryAt } from '../paths.ts';
import { findProgram } from '../process/programs.ts';
import type { Scratch } from '../process/scratch.ts';
import type { GitFolders } from './repository.ts';

const GIT_TIMEOUT_MS = 10_000;

/** A repository's index, by absolute path. */
export interface Index {
  /** Each with the id of its content. */
  readonly files: ReadonlyMap<string, string>;
  readonly folders: ReadonlySet<string>;
}

/** Asks git what is tracked. Git never sees the repository's config, which could name a program for it to run. */
export class Tracked {
  readonly #scratch: Scratch;
  readonly #indexes = new Map<string, { stamp: Stamp | undefined; index: Index }>();
  #blankGitFolder: string | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  async index(repository: GitFolders): Promise<Index> {
    const stats = entryAt(join(repository.gitFolder, 'index'));
    const known = this.#indexes.get(repository.top);
    if (known && isCurrent(known.stamp, stats)) return known.index;
    const stamp = stampOf(stats);
    const listing = stats?.isFile() ? await this.#git(repository, ['ls-files', '--stage', '-z']) : undefined;
    const index = parseIndex(repository.top, listing?.toString() ?? '');
    this.#indexes.set(repository.top, { stamp, index });
    return index;
  }

  content(repository: GitFolders, id: string): Promise<Buffer | undefined> {
    return this.#git(repository, ['cat-file', 'blob', id]);
  }

  /** The ids of those of these objects, such as `COMMIT:PATH`, that exist. */
  async idsOf(repository: GitFolders, names: readonly string[]): Promise<string[]> {
    const listing = await this.#git(repository, ['cat-file', '--batch-check=%(objectname)'], names.join('\n'));
    return `${listing ?? ''}`.match(/^[0-9a-f]+$/gm) ?? [];
  }

  /** The tracked files that differ from the index, by absolute path. */
  async edited(repository: GitFolders): Promise<Set<string> | undefined> {
    const listing = await this.#git(repository, ['ls-files', '--modified', '-z']);
    return listing && new Set(`${listing}`.split('\0').map((name) => `${repository.top}/${name}`));
  }

  /** What `git rev-list` finds for these ids, each of which may start with `^`. */
  async commits(repository: GitFolders, revisions: readonly string[]): Promise<string[] | undefined> {
    const listing = await this.#git(
      repository,
      ['rev-list', '--ignore-missing', '--stdin'],
      `${revisions.join('\n')}\n`,
    );
    return listing && `${listing}`.split('\n').filter(Boolean);
  }

  async #git(
    { top, gitFolder, commonFolder }: GitFolders,
    args: readonly string[],
    input = '',
  ): Promise<Buffer | undefined> {
    const git = findProgram('git');
    if (!git) return undefined;
    this.#blankGitFolder ??= blankGitFolder(this.#scratch.newPath());
    const { failed, stdout } = await execa(git, args, {
      cwd: top,
      env: {
        GIT_DIR: this.#blankGitFolder,
        GIT_WORK_TREE: top,
        GIT_INDEX_FILE: join(gitFolder, 'index'),
        GIT_OBJECT_DIRECTORY: join(commonFolder, 'objects'),
        GIT_CONFIG_NOSYSTEM: '1',
      },
      extendEnv: false,
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
      timeout: GIT_TIMEOUT_MS,
      reject: false,
    });
    return failed ? undefined : Buffer.from(stdout);
  }
}

function blankGitFolder(path: string): string {
  mkdirSync(join(path, 'refs'), { recursive: true, mode: 0o700 });
  writeFileSync(join(path, 'HEAD'), 'ref: refs/heads/main\n');
  return path;
}

function parseIndex(top: string, listing: string): Index {
  const files = new Map<string, string>();
  const folders = new Set<string>();
  for (const [, id = '', name] of listing.matchAll(/\d+ (\w+) \d\t([^\0]+)\0/g)) {
    const path = `${top}/${name}`;
    files.set(path, id);
    for (let folder = dirname(path); folder.length > top.length && !folders.has(folder); folder = dirname(folder)) {
      folders.add(folder);
    }
  }
  return { files, folders };
}
