import { basename, dirname, join } from 'node:path';
import type { Lock } from '../access/locks.ts';
import { SETTINGS } from '../access/protection.ts';
import { entryAt } from '../paths.ts';

// Protected places that are known by their names, wherever in a tree they turn up.

const escaped = (names: readonly string[]) => [...new Set(names)].map((name) => name.replaceAll('.', '\\.')).join('|');

const SETTINGS_PLACE = new RegExp(`/(?:${escaped(SETTINGS)})(?=/|$)`, 'i');
const SETTINGS_FOLDER = new RegExp(`/(?:${escaped(SETTINGS.map((path) => path.replace(/\/.*/, '')))})$`, 'i');
/** Packages ship their authors' settings, and nobody works in these folders. */
export const DEPENDENCY_NAMES = 'node_modules|site-packages|dist-packages|vendor|third_party|_deps';
const DEPENDENCIES = new RegExp(`/(${DEPENDENCY_NAMES})(/|$)`);
const IN_GIT_FOLDER = /\/(?:config|config\.worktree|commondir|hooks(?=\/[a-z0-9-]+$|$))(?=$|(?<=hooks)\/)/i;

/** Matches every path that `placeByName` or `holdsPlaces` may take an interest in. Perl reads it too. */
export const WATCHED_NAMES = [SETTINGS_PLACE, IN_GIT_FOLDER, /\/(?:\.git|HEAD)$/].map(({ source }) => source).join('|');

/** `inner` is the end of `path` that lies in the writable tree. */
export function settingsByName(path: string, inner: string): Lock | undefined {
  const found = SETTINGS_PLACE.exec(inner);
  if (!found || isDependency(inner.slice(0, found.index))) return undefined;
  const end = path.length - inner.length + found.index;
  return { path: path.slice(0, end + found[0].length), kind: 'settings', top: path.slice(0, end) };
}

export function gitFileByName(path: string): Lock | undefined {
  if (basename(path).toLowerCase() === '.git') return { path, kind: 'git' };
  const found = IN_GIT_FOLDER.exec(path);
  if (!found || !isGitFolder(path.slice(0, found.index))) return undefined;
  const place = path.slice(0, found.index + found[0].length);
  return { path: place, kind: found[0].toLowerCase() === '/hooks' ? 'hooks' : 'git' };
}

/** Git takes any folder with a HEAD for a repository, whatever its name. */
export function isGitFolder(folder: string): boolean {
  const isByName = /\/\.git(\/worktrees\/[^/]+)?$/i.test(folder);
  return isByName || entryAt(join(folder, 'HEAD')) !== undefined;
}

/** Whether a link or a whole folder put here would bring protected content with it, unchecked. */
export function holdsPlaces(inner: string): boolean {
  return (
    /\/\.git\/(modules|worktrees|info$)/i.test(inner) || (SETTINGS_FOLDER.test(inner) && !isDependency(dirname(inner)))
  );
}

export function isDependency(path: string): boolean {
  return DEPENDENCIES.test(path);
}

export function isSettingsName(inner: string): boolean {
  return SETTINGS_PLACE.test(inner);
}
