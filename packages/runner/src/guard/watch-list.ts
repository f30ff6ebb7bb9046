import type { Access } from '../access/access.ts';
import { mayPlant } from '../access/protection.ts';
import { entryAt, isWithin } from '../paths.ts';
import { WATCHED_NAMES } from './places.ts';

const MAX_WATCHED_SECRETS = 64;

/** What the supervisor has to tell the gate about. It handles all other paths by itself, which is much quicker. */
export interface WatchList {
  /** It asks before a change to a path that matches this, or that lies in one of `paths`. */
  readonly pattern: string;
  readonly paths: readonly string[];
  /** It reports each change to a path that matches this. */
  readonly workspacePattern: string;
  /** Hidden files that unseen code may miss. It reports when one is opened. */
  readonly secrets: readonly string[];
  /** Whether a file with several names gets a copy of its own before it is changed. */
  readonly unsharesFiles: boolean;
}

export function watchListFor({ plan, locks, repositories, writable, hidden, cache }: Access, home: string): WatchList {
  const places = mayPlant(plan) ? [`^(?=${anyOf(writable)}).*(?:${WATCHED_NAMES})`] : [];
  const inHome = `^(?!${anyOf([...writable, cache])})${anyOf([home])}/`;
  const isProjects = (path: string) =>
    isWithin(path, plan.workspace) && !path.includes('/.git/') && entryAt(path)?.isFile();
  const secrets = plan.unseenCode ? hidden.map(({ path }) => path).filter(isProjects) : [];
  return {
    pattern: [...places, inHome, `^${anyOf(writable)}$`].join('|'),
    paths: locks.map(({ path }) => path),
    workspacePattern: `^${anyOf([plan.workspace, repositories[0]?.commonFolder ?? plan.workspace])}`,
    secrets: secrets.slice(0, MAX_WATCHED_SECRETS),
    unsharesFiles: plan.unseenCode,
  };
}

/** For Perl, which compares bytes. */
function anyOf(folders: readonly string[]): string {
  const bytes = folders.map((folder) => Buffer.from(folder.replace(/\/$/, '')).toString('hex').replace(/../g, '\\x$&'));
  return folders.length === 0 ? '(?!)' : `(?:${bytes.join('|')})(?=/|$)`;
}
