import {
  type DirectoryEntry,
  type Facts,
  isRebuildable,
  isWithin,
  join,
  matchesPath,
  overlaps,
  type RepositoryState,
  relativeTo,
} from '@shellgate/analyzer';
import type { Finding, Loss, Target } from '@shellgate/protocol';

/** Nobody keeps source in these, so git need not be asked. */
export const CERTAINLY_REBUILDABLE = /(^|\/)(node_modules|__pycache__|\.\w+_cache|\.turbo|\.next)(\/|$)|\.pyc$/;
/** Where git ignores them, a tool fills these again. Otherwise they may be anybody's. */
const FETCHED = /(^|\/)(vendor|Pods|\.terraform|tmp\/cache)\//;
/** Past this, a folder is listed as a whole. */
const MOST_LISTED = 200_000;

export function preciousIn({ ignored, root }: RepositoryState): string[] {
  return ignored.filter((file) => {
    const name = relativeTo(file, root);
    return !isRebuildable(name.replace(/\/$/, '')) && !FETCHED.test(name);
  });
}

/** In any letter case, since on macOS and Windows `SRC` is `src`. */
export function covers(target: Target, spelt: string): boolean {
  const [path, file, match] = [target.path.toLowerCase(), spelt.toLowerCase(), target.match];
  if (match === 'exact') return isWithin(file, path) || (file.endsWith('/') && isWithin(path, file));
  return file.endsWith('/') ? overlaps(path, file.slice(0, -1)) : matchesPath(join(path, '**'), file);
}

/** Those of the files that the target takes. Git names an ignored folder or an inner repository once; here each file counts. */
export function lossIn(
  target: Target & { spares?: string },
  { root }: RepositoryState,
  atStake: Loss,
  facts: Facts,
): Loss {
  const loss: Loss = { modified: atStake.modified.filter((file) => covers(target, file)), untracked: [] };
  const waiting = [...atStake.untracked];
  for (const file of waiting) {
    if (!covers(target, file)) continue;
    const isFolder = file.endsWith('/') && !file.endsWith('/.git/');
    const entries = isFolder && waiting.length < MOST_LISTED ? facts.list(file.slice(0, -1)) : undefined;
    if (target.spares && isRepository(file, entries, facts)) continue;
    // A worktree's or a submodule's commits are kept elsewhere.
    const inner =
      entries?.some(({ name, type }) => name === '.git' && type === 'file') && facts.repository(file.slice(0, -1));
    const uncommitted = inner && `${inner.root}/` === file ? [...inner.untracked, ...preciousIn(inner)] : undefined;
    if (inner && uncommitted && inner.modified.length + uncommitted.length > 0) {
      for (const edited of inner.modified) if (covers(target, edited)) loss.modified.push(edited);
      for (const other of uncommitted) waiting.push(other);
    } else if (!entries || uncommitted) loss.untracked.push(file);
    else {
      for (const { name, type } of entries)
        if (!CERTAINLY_REBUILDABLE.test(name)) waiting.push(file + name + (type === 'directory' ? '/' : ''));
    }
  }
  const relative = (files: string[]) => files.map((file) => relativeTo(file, root));
  return { modified: relative(loss.modified), untracked: relative(loss.untracked) };
}

/** Git takes a folder for one only if its `.git` leads to a HEAD. */
function isRepository(folder: string, entries: readonly DirectoryEntry[] | undefined, facts: Facts): boolean {
  return (
    entries?.some(({ name }) => name === '.git') === true &&
    `${facts.repository(folder.slice(0, -1))?.root}/` === folder
  );
}

/** Such as "2 modified and 3 untracked files". It is empty if nothing is lost. */
export function lossInWords({ modified, untracked }: Loss): string {
  const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
  const folders = untracked.filter((file) => file.endsWith('/'));
  const histories = folders.filter((folder) => /(^|\/)\.git\/$/.test(folder)).length;
  const files = Object.entries({ modified: modified.length, untracked: untracked.length - folders.length }).filter(
    ([, count]) => count > 0,
  );
  const total = files.reduce((sum, [, count]) => sum + count, 0);
  return [
    total > 0 &&
      `${files.map(([state, count]) => `${count} ${state}`).join(' and ')} ${total === 1 ? 'file' : 'files'}`,
    folders.length > histories && `all that is in ${counted(folders.length - histories, 'folder')}`,
    histories > 0 && `the history of ${counted(histories, 'repository', 'repositories')}`,
  ]
    .filter(Boolean)
    .join(', and ');
}

/** The deciding finding is the one that people read, so it also says what the command loses as a whole. */
export function withWholeLoss(main: Finding, findings: readonly Finding[]): Finding {
  const losses = findings.flatMap(({ loss, outcome }) => (loss && outcome !== 'allow' ? loss : []));
  if (losses.every((loss) => loss === main.loss)) return main;
  const modified = new Set(losses.flatMap((loss) => loss.modified));
  const untracked = [...new Set(losses.flatMap((loss) => loss.untracked))].filter((file) => !modified.has(file));
  const whole = lossInWords({ modified: [...modified], untracked });
  return main.loss && whole === lossInWords(main.loss)
    ? main
    : { ...main, reason: `${main.reason} The whole command loses ${whole}.` };
}
