import { hash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  baseName,
  type Facts,
  isManifest,
  isRebuildable,
  isWithin,
  join,
  normalize,
  parentOf,
  type RepositoryState,
  relativeTo,
} from '@shellgate/analyzer';
import type { Script } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';

type Read = (path: string) => string | undefined;

const INCLUDE = /^\s*(?:-[rc]|--requirement|--constraint)[\s=]*(\S+)/gm;
const CREDENTIAL = /^\s*[^\s=]*(_auth|token|password)\w*"?\s*[=:]\s*"?[^\s"^~\d{]/i;
const SOURCE = /:\/\/|git[+@]|\b(git|path|registry|index)\b/i;
/** Tried where a folder cannot be listed, as in a replay. */
const USUAL_NAMES = ['package.json', 'requirements.txt', 'pyproject.toml', 'Cargo.toml', 'Gemfile', 'go.mod'];
const DEPENDENCY_FIELDS = /dependencies$|^(overrides|resolutions|pnpm)$/i;
const MOST_EDITED = 32;
const MOST_SHOWN = 8000;
const MOST_BYTES = 64 << 20;

/** The files that say what an install in `folder` fetches: those above it, those below it, and what they include. */
export function manifestsOf(folder: string, workspace: string, facts: Facts, read: Read): string[] {
  const above = [folder];
  for (let each = folder; each !== workspace && isWithin(each, workspace); each = parentOf(each))
    above.push(parentOf(each));
  const listed = above.flatMap((each) =>
    (facts.list(each)?.map(({ name }) => name) ?? USUAL_NAMES).map((name) => join(each, name)),
  );
  const repository = facts.repository(folder);
  const inGit = repository ? [...repository.tracked, ...repository.untracked] : [];
  const found = [...listed, ...inGit.filter((path) => isWithin(path, folder))].filter(
    (path) => isManifest(path) && !isRebuildable(relativeTo(path, workspace)),
  );
  return withIncludes(found, read).filter((path) => isWithin(path, workspace));
}

/** A list of requirements can pull in others of any name. */
function withIncludes(manifests: readonly string[], read: Read): string[] {
  const all = new Set(manifests);
  for (const path of all) {
    const text = /\.(txt|in)$/.test(path) ? (read(path) ?? '') : '';
    for (const [, name = ''] of text.matchAll(INCLUDE)) all.add(normalize(join(parentOf(path), name)));
  }
  return [...all].sort();
}

/** The manifests and lock files that are not as they were committed. */
export function editedManifests(
  { root, tracked, modified, untracked }: Pick<RepositoryState, 'root' | 'tracked' | 'modified' | 'untracked'>,
  read: Read,
): string[] {
  // An install writes its own lock file, so one that was never committed says nothing.
  const candidates = [...modified, ...untracked.filter((path) => !/lock/.test(baseName(path)))];
  const isList = (path: string): boolean => /\.(txt|in)$/.test(path);
  const included = candidates.some(isList) ? withIncludes(tracked.filter(isList).filter(isManifest), read) : [];
  return candidates
    .filter((each) => (isManifest(each) || included.includes(each)) && !isRebuildable(relativeTo(each, root)))
    .slice(0, MOST_EDITED);
}

/** Compares two texts of a `package.json`. */
export function changesDependencies(committed: string, current: string): boolean {
  return !isDeepStrictEqual(dependenciesIn(committed || '{}'), dependenciesIn(current));
}

function dependenciesIn(manifest: string): unknown {
  return attempt(() =>
    Object.fromEntries(Object.entries(JSON.parse(manifest)).filter(([field]) => DEPENDENCY_FIELDS.test(field))),
  );
}

export async function manifestOnDisk(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() && stats.size <= MOST_BYTES ? readFile(path, 'utf8') : undefined;
}

/** What a model or a person is shown of a manifest: the lines that `before` lacks. The hash binds all of it. */
export function describeManifest(path: string, text: string, before: string): Script {
  const sha256 = hash('sha256', text);
  const old = new Set(before.split('\n'));
  const added = text.split('\n').filter((line) => line !== '' && !old.has(line) && !CREDENTIAL.test(line));
  const shown = added.length === 0 ? 'nothing' : before === '' ? 'whole' : 'added-lines';
  return { path, content: fitted(added), manifest: { sha256, shown } };
}

/** Where there are too many lines, those that say where a package comes from go first. */
function fitted(lines: readonly string[]): string {
  const whole = lines.join('\n');
  if (whole.length <= MOST_SHOWN) return whole;
  const sorted = [...lines.filter((line) => SOURCE.test(line)), ...lines.filter((line) => !SOURCE.test(line))];
  return `${sorted.join('\n').slice(0, MOST_SHOWN)}\n(${whole.length - MOST_SHOWN} more characters are not shown)`;
}
