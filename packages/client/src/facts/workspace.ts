import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { PathEntry } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { LIMITS, PATHS } from './rules.ts';

const MOST_LINKS = 40;

/** The name of a path below a folder, with forward slashes, or nothing if it lies elsewhere. */
export function nameBelow(folder: string, path: string): string | undefined {
  const name = relative(folder, resolve(folder, path));
  return name.split(sep)[0] === '..' || isAbsolute(name) ? undefined : name.replaceAll(sep, '/') || '.';
}

export function realPath(path: string): string | undefined {
  return attempt(() => realpathSync.native(path));
}

/** The only way in which a client looks at its disk. It never leaves the folder, by `..` or through a link. */
export class Workspace {
  /** All that was described. */
  readonly entries = new Map<string, PathEntry>();
  private readonly seen = new Map<string, PathEntry | undefined>();
  private readonly spellings = new Map<string, Set<string>>();

  private constructor(readonly root: string) {}

  /** A home folder is full of secrets, so neither it nor a folder above it is ever a workspace. */
  static open(folder: string): Workspace | undefined {
    const root = isAbsolute(folder) ? realPath(folder) : undefined;
    if (root === undefined || root === dirname(root)) return undefined;
    return nameBelow(root, realPath(homedir()) ?? homedir()) === undefined ? new Workspace(root) : undefined;
  }

  /** Notes what is at a path and on the way to it. Gives the name that it leads to, if that is in the workspace. */
  describe(path: string, linksLeft = MOST_LINKS): string | undefined {
    const name = nameBelow(this.root, path);
    if (name === undefined || name === '.') return name;
    const steps = name.split('/');
    for (let depth = 1; depth <= steps.length; depth++) {
      const entry = this.note(steps.slice(0, depth).join('/'));
      if (entry === undefined || entry === 'missing') return undefined;
      if (typeof entry !== 'object') continue;
      return linksLeft > 0 ? this.describe(join(entry.link, ...steps.slice(depth)), linksLeft - 1) : undefined;
    }
    return name;
  }

  /** As `describe`, but a guess that leads nowhere leaves no note. */
  find(path: string): string | undefined {
    const name = nameBelow(this.root, path);
    const isThere =
      name !== undefined && this.seen.size < LIMITS.lookups && (this.look(name) ?? 'missing') !== 'missing';
    return isThere ? this.describe(name) : undefined;
  }

  /** Rules out most guesses without asking the disk. */
  mayHold(folder: string, path: string): boolean {
    const first = /^(?:\.?\/)*([^/]*)/.exec(path)?.[1] ?? '';
    if (!this.spellings.has(folder))
      this.spellings.set(
        folder,
        new Set(['.', '..', ...(this.namesIn(folder) ?? [])].map((name) => name.toLowerCase())),
      );
    return this.spellings.get(folder)?.has(first.toLowerCase()) === true;
  }

  isFolder(name: string): boolean {
    return name === '.' || this.look(name) === 'directory';
  }

  namesIn(folder: string): string[] | undefined {
    return attempt(() => readdirSync(join(this.root, folder)));
  }

  /** Describes all that is in a described folder, if there is room. Gives the folders in it. */
  list(folder: string): string[] {
    const names = this.namesIn(folder)?.map((name) => posix.join(folder, name));
    if (!names || this.entries.size + 2 * names.length > LIMITS.entries) return [];
    if (names.every((name) => this.note(name) !== undefined)) this.entries.set(folder, 'listed');
    return names.filter((name) => this.entries.has(name) && this.isFolder(name));
  }

  /** The text of a plain file. One with a second hard link may also lie outside the workspace. */
  read(name: string): string | undefined {
    const path = join(this.root, name);
    return attempt(() => {
      const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
      try {
        const stats = fstatSync(file);
        const isOurs = realpathSync(path) === path && lstatSync(path).ino === stats.ino;
        const isPlain = stats.isFile() && stats.nlink === 1 && stats.size <= LIMITS.fileBytes;
        return isOurs && isPlain ? readFileSync(file, 'utf8') : undefined;
      } finally {
        closeSync(file);
      }
    });
  }

  private note(name: string): PathEntry | undefined {
    if (this.entries.has(name)) return this.entries.get(name);
    const entry = this.entries.size < LIMITS.entries && !PATHS.unreportable.test(name) ? this.look(name) : undefined;
    if (entry === undefined) return undefined;
    this.entries.set(name, entry);
    // The gate has to know of a repository inside this one, whose state it is not told.
    if (entry === 'directory' && this.look(`${name}/.git`) !== 'missing') this.entries.set(`${name}/.git`, 'directory');
    return entry;
  }

  private look(name: string): PathEntry | undefined {
    if (!this.seen.has(name))
      this.seen.set(
        name,
        attempt(() => this.entryOnDisk(join(this.root, name))),
      );
    return this.seen.get(name);
  }

  private entryOnDisk(path: string): PathEntry {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isSymbolicLink()) return stats ? (stats.isDirectory() ? 'directory' : 'file') : 'missing';
    // A link that leads nowhere still decides where a write lands.
    const target = realPath(path) ?? resolve(dirname(path), readlinkSync(path));
    return { link: nameBelow(this.root, target) ?? target };
  }
}
