import type { DirectoryEntry, Facts } from '../facts.ts';
import { join, parentOf } from './path.ts';

// Patterns here are paths as effects show them: `*` and `?` within a name, and `**` for any run of names.

const WILDCARD = /[*?]/;
const MOST_ENTRIES = 20_000;
/** Folders that hold no one's own files, and so many others that walking them would take most of the time. */
const NOT_WALKED = new Set(['node_modules', '.git', '.venv', 'venv', 'target', '__pycache__']);

export function isPattern(path: string): boolean {
  return WILDCARD.test(path);
}

/** The deepest folder that holds every match. */
export function fixedFolder(pattern: string): string {
  const first = pattern.search(WILDCARD);
  return first < 0 ? pattern : parentOf(pattern.slice(0, first + 1));
}

/** Takes time in proportion to the two lengths multiplied, whatever the pattern. */
export function matchesName(pattern: string, name: string): boolean {
  if (!pattern.includes('*') && !pattern.includes('?')) return pattern === name;
  return matchesSequence(pattern, name, '*', (wanted, found) => wanted === '?' || wanted === found);
}

export function matchesPath(pattern: string, path: string): boolean {
  return matchesSequence(namesOf(pattern), path.split('/'), '**', matchesName);
}

/** Whether some match of the pattern is `path`, a folder that holds it, or something below it. */
export function overlaps(pattern: string, path: string): boolean {
  const names = path.split('/');
  for (const [index, wanted] of namesOf(pattern).entries()) {
    const name = names[index];
    if (wanted === '**' || name === undefined) return true;
    if (wanted !== '' && name !== '' && !matchesName(wanted, name)) return false;
  }
  return true;
}

function namesOf(pattern: string): string[] {
  const names = pattern.split('/');
  if (!pattern.includes('**')) return names;
  return names.flatMap((name) => {
    const deep = name.lastIndexOf('**');
    return deep < 0 || name === '**' ? name : ['**', name.slice(deep + 1)];
  });
}

function matchesSequence(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  anyRun: string,
  same: (wanted: string, found: string) => boolean,
): boolean {
  let [wanted, found, lastRun, runEnd] = [0, 0, -1, 0];
  while (found < items.length) {
    const next = pattern[wanted];
    if (next === anyRun) [lastRun, runEnd] = [wanted++, found];
    else if (next !== undefined && same(next, items[found] ?? '')) [wanted, found] = [wanted + 1, found + 1];
    else if (lastRun >= 0) [wanted, found] = [lastRun + 1, ++runEnd];
    else return false;
  }
  while (pattern[wanted] === anyRun) wanted++;
  return wanted === pattern.length;
}

export interface Match {
  readonly path: string;
  readonly type: DirectoryEntry['type'];
  /** The match is a symbolic link, or is reached through one. */
  readonly linked: boolean;
}

/** The files that match now, or `undefined` when Facts cannot tell. As in a shell, only `**` finds hidden names. */
export function expandGlob(pattern: string, facts: Facts): Match[] | undefined {
  const root = fixedFolder(pattern);
  const names = namesOf(pattern.slice(join(root, '').length));
  const findsHidden = names.includes('**');
  const matches: Match[] = [];
  const waiting = [{ folder: root, index: 0, linked: false }];
  let seen = 0;
  for (const { folder, index, linked } of waiting) {
    const entries = facts.list(folder);
    seen += entries?.length ?? 0;
    if (seen > MOST_ENTRIES || (!entries && folder === root)) return undefined;
    const wanted = names[index] ?? '';
    const isLast = index === names.length - 1;
    if (wanted === '**' && !isLast) waiting.push({ folder, index: index + 1, linked });
    for (const { name, type } of entries ?? []) {
      const hidden = !findsHidden && name.startsWith('.') && !wanted.startsWith('.');
      if (hidden || !matchesName(wanted, name)) continue;
      const match = { path: join(folder, name), type, linked: linked || type === 'link' };
      if (isLast) matches.push(match);
      if (wanted === '**') {
        if (type === 'directory' && !NOT_WALKED.has(name)) waiting.push({ folder: match.path, index, linked });
      } else if (!isLast && type !== 'file')
        waiting.push({ folder: match.path, index: index + 1, linked: match.linked });
    }
  }
  return matches;
}

/** Some of a pattern's matches, for when `expandGlob` cannot give them all. */
export function knownMatches(pattern: string, facts: Facts): string[] {
  return facts.knownFiles?.().filter((path) => matchesPath(pattern, path)) ?? [];
}
