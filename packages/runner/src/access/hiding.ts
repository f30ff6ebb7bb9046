import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import {
  holdsSecret,
  isRebuildable,
  isSettingsFile,
  SECRETS_IN_HOME,
  secretKind,
  secretsInLookAlike,
  withoutSecrets,
} from '@shellgate/analyzer';
import type { Target } from '@shellgate/protocol';
import { attempt, isCurrent, type Stamp, stampOf } from '@shellgate/protocol/plain';
import type { Confinement } from '../confinement/plan.ts';
import { isIgnoredIn } from '../git/ignore-rules.ts';
import { findRepository, type GitFolders, repositoryFinder } from '../git/repository.ts';
import type { Tracked } from '../git/tracked.ts';
import { entryAt, isWithin, isWithinAny, outermost, reaches, readSmallFile, realPath } from '../paths.ts';
import { hostSockets } from './host-secrets.ts';
import type { SurveyFindings } from './survey.ts';

export interface Hidden {
  readonly path: string;
  /** What a file seems to hold instead. A folder seems empty. */
  readonly standIn?: string | Uint8Array;
}

export interface Exposure {
  readonly plan: Confinement;
  readonly home: string;
  /** Everything that the command can see. */
  readonly granted: readonly string[];
  /** Credentials that it was given on purpose. */
  readonly entrusted: readonly string[];
  readonly findings: SurveyFindings;
  /** Secrets that are known without a survey. */
  readonly known: readonly string[];
}

export function secretsInHome(home: string): string[] {
  return SECRETS_IN_HOME.map((path) => join(home, path));
}

/** Covers for the secrets and sockets that lie in what was granted. */
export async function hideSecrets(exposure: Exposure, tracked: Tracked): Promise<Hidden[]> {
  const { plan, home, granted, entrusted, findings, known } = exposure;
  const revealed = plan.revealed.flatMap(withRealPath);
  const isExposed = (path: string) => isWithinAny(path, granted) && !isWithinAny(path, entrusted);
  const isRevealed = (path: string) => revealed.some((target) => reaches(target, path));
  const candidates = [
    ...known.filter(isExposed),
    ...findings.secrets,
    ...findings.settings.filter(holdsSecretNow),
    ...(await ignoredSecrets(findings.lookAlikes, findRepository(plan.workspace, home), tracked)),
    ...findings.unreadable,
  ];
  const secrets = candidates
    .filter((path) => !isRevealed(path) && entryAt(path))
    .flatMap((path) => throughLink(path, home));
  const repositoryOf = repositoryFinder(home);
  const covers = await Promise.all(
    outermost(secrets.filter((path) => isExposed(path) && !isRevealed(path))).map((path) =>
      coverFor(path, repositoryOf(path), tracked, !secretKind(path, home) && !known.includes(path)),
    ),
  );
  const hidden = covers.flatMap((cover) => cover ?? []);
  const sockets = [...new Set(hostSockets(findings.sockets))].filter(isExposed);
  return [
    ...hidden,
    ...sockets.map((path) => ({ path, standIn: '' })),
    ...(plan.git === 'read' ? [] : excludeLists(hidden, repositoryOf)),
  ];
}

const MAX_LOOK_ALIKES = 1000;
const MAX_REMEMBERED_FILES = 10_000;
/** Code can edit `.gitignore`, so a file that was ignored once stays hidden. */
const onceIgnored = new Set<string>();

/** Any other file with a secret is on its way into git, and may be what the agent is working on. */
async function ignoredSecrets(paths: readonly string[], repository: GitFolders | undefined, tracked: Tracked) {
  if (!repository || paths.length === 0) return [];
  const { files } = await tracked.index(repository);
  const secrets = paths
    .filter((path) => isWithin(path, repository.top) && !files.has(path))
    .slice(0, MAX_LOOK_ALIKES)
    .filter(holdsSecretNow);
  for (const path of secrets) if (!onceIgnored.has(path) && isIgnoredIn(repository, path)) onceIgnored.add(path);
  return secrets.filter((path) => onceIgnored.has(path));
}

const examined = new Map<string, { stamp: Stamp | undefined; isSecret: boolean }>();

function holdsSecretNow(path: string): boolean {
  const stats = entryAt(path);
  const known = examined.get(path);
  if (known && isCurrent(known.stamp, stats)) return known.isSecret;
  if (examined.size > MAX_REMEMBERED_FILES) examined.clear();
  const [stamp, text] = [stampOf(stats), readSmallFile(path)];
  const isKnown = isSettingsFile(path) || secretKind(path);
  const now = { stamp, isSecret: isKnown ? holdsSecret(path, text) : secretsInLookAlike(path, text).length > 0 };
  examined.set(path, now);
  return now.isSecret;
}

/** A hidden folder covers what is in it, unless something in between was granted. */
export function withoutNested(hidden: readonly Hidden[], granted: readonly string[]): Hidden[] {
  const folders = hidden.filter(({ standIn }) => standIn === undefined).map(({ path }) => path);
  const isCovered = (path: string) =>
    folders.some(
      (folder) =>
        folder !== path &&
        isWithin(path, folder) &&
        !granted.some((grant) => grant !== folder && isWithin(grant, folder) && isWithin(path, grant)),
    );
  return hidden.filter(({ path }) => !isCovered(path));
}

/** A link that a command planted must not widen what an innocent name reveals. */
function withRealPath(target: Target): Target[] {
  return target.secret && target.match === 'exact' ? [target, { ...target, path: realPath(target.path) }] : [target];
}

/** Only the end of a link can be covered. */
function throughLink(path: string, home: string): string[] {
  const real = realPath(path);
  if (real === path) return [path];
  // Such as the system's certificates, which links named like keys lead to.
  if (isWithin(real, '/usr/share')) return [];
  return entryAt(real)?.isFile() || secretKind(real, home) || dirname(path) === home ? [real] : [];
}

/** What git tracks is no secret from a command that can read the repository, but local edits to it may be. */
async function coverFor(
  path: string,
  repository: GitFolders | undefined,
  tracked: Tracked,
  isSecretByContent: boolean,
): Promise<Hidden | undefined> {
  const entry = entryAt(path);
  if (!entry || entry.isSymbolicLink()) return undefined;
  if (entry.isDirectory()) return { path };
  const files = repository && (await tracked.index(repository)).files;
  const id = files?.get(path);
  // A build's copy of a tracked file.
  const isBuilt = repository && !id && entry.isFile() && isRebuildable(relative(repository.top, dirname(path)));
  if (isBuilt && new Set(files?.values()).has(blobId(path, entry.size) ?? '')) return undefined;
  // The rest of a settings file goes on working.
  if (!repository || !id)
    return {
      path,
      standIn:
        isSecretByContent && (isSettingsFile(path) || onceIgnored.has(path))
          ? withoutSecrets(path, readSmallFile(path))
          : '',
    };
  return entry.isFile() && blobId(path, entry.size) === id
    ? undefined
    : { path, standIn: (await tracked.content(repository, id)) ?? '' };
}

const MAX_COMPARED_BYTES = 16 * 1024 * 1024;

function blobId(path: string, size: number): string | undefined {
  if (size > MAX_COMPARED_BYTES) return undefined;
  return attempt(() => createHash('sha1').update(`blob ${size}\0`).update(readFileSync(path)).digest('hex'));
}

/** Keeps `git add -A` from committing an empty stand-in, and `git clean` from stumbling over it. */
function excludeLists(hidden: readonly Hidden[], repositoryOf: (path: string) => GitFolders | undefined): Hidden[] {
  const lists = new Map<string, string>();
  for (const { path } of hidden) {
    const repository = repositoryOf(path);
    if (!repository) continue;
    const list = join(repository.commonFolder, 'info/exclude');
    const pattern = relative(repository.top, path).replace(/[\\*?[ ]/g, '\\$&');
    if (realPath(list) === list && entryAt(list)?.isFile())
      lists.set(list, `${lists.get(list) ?? readSmallFile(list)}\n/${pattern}`);
  }
  return [...lists].map(([path, standIn]) => ({ path, standIn }));
}
