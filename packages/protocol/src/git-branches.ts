// What decides where a push lands, read for the gate and for a client alike.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { PushedCommits } from './destination.ts';
import { withoutCredentials } from './destination-words.ts';
import { gitIn } from './git.ts';

/** Holds no credential. */
export interface Branches {
  /** Tells one repository or work tree from another. */
  readonly gitFolder: string;
  /** Empty when HEAD is detached. */
  readonly current: string;
  /** Those that bear on a push, in the order in which git reads them. */
  readonly settings: readonly (readonly [key: string, value: string])[];
  /** Each full ref name, with the ref that it stands for if it is symbolic. */
  readonly refs: Readonly<Record<string, string>>;
}

/** Those that lead git to its user's settings. */
type GitVariables = Readonly<Record<string, string | undefined>>;

const BEARS_ON_PUSH =
  /^(push\.default|remote\.(pushdefault|.+\.(url|pushurl|push|mirror))|branch\.(autosetupmerge|.+\.(remote|pushremote|merge)))$/;
const BRANCHES = 'refs/heads/';
const MAY_BE_ADDRESS = /(url|remote|pushdefault)$/;

export async function readBranches(folder: string, variables: GitVariables): Promise<Branches> {
  if (!mayBeInRepository(realpathSync.native(folder))) throw new Error(`${folder} is in no repository`);
  const git = gitIn(folder, [], variables);
  const [gitFolder, settings, listing] = await Promise.all([
    git('rev-parse', '--absolute-git-dir'),
    git('config', '--list', '-z'),
    git('for-each-ref', '--format=%(refname) %(symref) %(HEAD)', 'refs/heads', 'refs/tags', 'refs/remotes'),
  ]);
  const refs = (listing.join('').match(/.+/g) ?? []).map((line) => line.split(' '));
  const head = refs.find(([name, , mark]) => mark === '*' && name?.startsWith(BRANCHES))?.[0];
  return {
    gitFolder: gitFolder.join('').trim(),
    // A branch without commits has no ref.
    current: head?.slice(BRANCHES.length) ?? (await git('branch', '--show-current')).join('').trim(),
    settings: settings.flatMap((entry) => {
      const [key = '', value = 'true'] = entry.split(/\n(.*)/s);
      if (!BEARS_ON_PUSH.test(key)) return [];
      return [[key, MAY_BE_ADDRESS.test(key) ? withoutCredentials(value) : value] as const];
    }),
    refs: Object.fromEntries(refs),
  };
}

/** Starting git takes as long as a hundred verdicts. A bare repository has its `HEAD` at the top. */
function mayBeInRepository(folder: string): boolean {
  if (existsSync(join(folder, '.git')) || existsSync(join(folder, 'HEAD'))) return true;
  return dirname(folder) !== folder && mayBeInRepository(dirname(folder));
}

/** `known` is a remote-tracking ref, or `--remotes=NAME` for a branch that the remote does not have yet. */
export async function readPushedCommits(
  folder: string,
  source: string,
  known: string | undefined,
  variables: GitVariables,
): Promise<PushedCommits> {
  const git = gitIn(folder, [], variables);
  const tip = (await git('rev-parse', '--verify', '--end-of-options', `${source}^{commit}`)).join('').trim();
  if (known === undefined) return { tip };
  return { tip, count: Number((await git('rev-list', '--count', tip, '--not', known, '--')).join('')) };
}
