import { lstatSync, readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Commit,
  type CommittedSecrets,
  type IsOwnSecret,
  isPattern,
  isWithin,
  join,
  looksLikeSettings,
  matchesName,
  relativeTo,
  secretKind,
  secretsHeld,
  secretsInLookAlike,
} from '@shellgate/analyzer';
import { type Git, safeGit } from '@shellgate/protocol/git';
import { attempt } from '@shellgate/protocol/plain';

interface CommitChange {
  readonly name: string;
  readonly path: string;
  /** Its name in the last commit, if it is in there. */
  readonly before?: string;
  readonly isUntracked: boolean;
  /** What would be committed is in the index, and the file has changed since. */
  readonly isOnlyInIndex: boolean;
}

/** A larger file is data, not a place where somebody typed a token. */
const LARGEST_FILE = 8 << 20;
const MOST_BYTES = 512 << 20;
/** Each costs a call of git. */
const MOST_LOOKUPS = 200;
const ENOUGH = 16;
const TURN_MS = 5;

/** The files by which a commit would add a secret. Only the files that it changes are read, each once. */
export async function readCommit(root: string, commit: Commit, isOwn: IsOwnSecret): Promise<CommittedSecrets> {
  try {
    const git = await safeGit(root);
    const found = await writtenFiles(git, root, commit);
    const budget = { bytes: MOST_BYTES, lookups: MOST_LOOKUPS };
    const blob = async (name: string): Promise<string> => {
      budget.lookups--;
      return (await git('cat-file', 'blob', name)).join('\0');
    };
    let turnEnds = performance.now() + TURN_MS;
    for (const { name, path, before, isUntracked, isOnlyInIndex } of await changesOf(git, root, commit)) {
      if (found.length >= ENOUGH || budget.bytes < 0 || budget.lookups < 0)
        return found.length > 0 ? found : 'unchecked';
      const isSecretFile = secretKind(path) !== undefined || isOwn?.(path) === true;
      let addsSecret = isSecretFile && before === undefined;
      if (!addsSecret) {
        const text = isOnlyInIndex ? await blob(`:0:${name}`) : textIn(path);
        budget.bytes -= text.length;
        const secrets = [
          ...secretsHeld(path, text, isSecretFile),
          ...(looksLikeSettings(`/${name}`) ? secretsInLookAlike(path, text) : []),
        ];
        const committed = secrets.length > 0 && before !== undefined ? await blob(`HEAD:${before}`) : '';
        addsSecret = secrets.some(({ value }) => !committed.includes(value));
      }
      if (addsSecret && !found.some((file) => file.path === path)) found.push({ path, isUntracked });
      if (performance.now() < turnEnds) continue;
      await nextTurn();
      turnEnds = performance.now() + TURN_MS;
    }
    return found;
  } catch {
    return 'unchecked';
  }
}

async function changesOf(git: Git, root: string, commit: Commit): Promise<CommitChange[]> {
  const untracked = commit.stagings.some(({ trackedOnly }) => !trackedOnly) ? 'all' : 'no';
  const lines = await git(
    'status',
    '--porcelain',
    '-z',
    '--renames',
    `--untracked-files=${untracked}`,
    '--ignore-submodules=all',
  );
  const changes: CommitChange[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const [code, name] = [line.slice(0, 2), line.slice(3)];
    const before = /[RC]/.test(code) ? lines[++index] : /[?A]/.test(code) ? undefined : name;
    const [path, isUntracked] = [join(root, name), code === '??'];
    const isStagedNow = isStaged(path, isUntracked, commit);
    const isInCommit = isStagedNow ? !code.includes('D') : /^[MARCT]/.test(code);
    if (isInCommit) changes.push({ name, path, before, isUntracked, isOnlyInIndex: !isStagedNow && code[1] !== ' ' });
  }
  return changes;
}

/** The files that the command writes are not there yet, so git is asked about their names. */
async function writtenFiles(git: Git, root: string, commit: Commit): Promise<{ path: string; isUntracked: boolean }[]> {
  const names = commit.written.filter((path) => isWithin(path, root)).map((path) => relativeTo(path, root));
  const files = [];
  for (const name of names.slice(0, ENOUGH)) {
    const isUntracked = (await git('--literal-pathspecs', 'ls-files', '-z', '--', name)).length === 0;
    if (!isStaged(join(root, name), isUntracked, commit)) continue;
    // It fails for a file that is not ignored.
    const isIgnored = await git('check-ignore', '--quiet', '--', name).catch(() => undefined);
    if (!isIgnored) files.push({ path: join(root, name), isUntracked });
  }
  return files;
}

/** In a pathspec, `*` matches across folders. */
export function isStaged(file: string, isUntracked: boolean, { stagings }: Commit): boolean {
  return stagings.some(({ path, trackedOnly }) => {
    if (trackedOnly && isUntracked) return false;
    if (path === undefined) return true;
    return isPattern(path) ? matchesName(path, file) || matchesName(`${path}/*`, file) : isWithin(file, path);
  });
}

/** Nothing for a link, a picture or an archive. */
function textIn(path: string): string {
  const stats = attempt(() => lstatSync(path));
  const bytes = stats?.isFile() && stats.size <= LARGEST_FILE ? readFileSync(path) : undefined;
  return !bytes || bytes.subarray(0, 1024).includes(0) ? '' : bytes.toString();
}
