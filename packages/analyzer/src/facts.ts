import type { PushedCommits } from '@shellgate/protocol';
import type { Branches } from '@shellgate/protocol/git-branches';

export interface DirectoryEntry {
  readonly name: string;
  readonly type: 'file' | 'directory' | 'link';
}

/** Paths are absolute. */
export interface RepositoryState {
  readonly root: string;
  readonly modified: readonly string[];
  readonly untracked: readonly string[];
  /** What else git could not bring back: ignored files, and submodules. A whole folder ends with a slash. */
  readonly ignored: readonly string[];
  readonly tracked: readonly string[];
  /** Manifests and lock files whose dependencies differ from the last commit. */
  readonly changedManifests: readonly string[];
}

/** Something that `git add` takes in: a path or a pattern, or without one the whole work tree. */
export interface Staging {
  readonly path?: string;
  readonly trackedOnly: boolean;
}

export interface Commit {
  readonly folder: string;
  /** What the command stages before it commits. */
  readonly stagings: readonly Staging[];
  /** Files that the command itself puts a secret in before that. */
  readonly written: readonly string[];
}

/** The files by which a commit would add a secret, or that git could not tell. */
export type CommittedSecrets = readonly { readonly path: string; readonly isUntracked: boolean }[] | 'unchecked';

/** The operator's own secret paths. */
export type IsOwnSecret = ((path: string) => boolean) | undefined;

/** What a session has running in its sandbox. */
export interface SessionActivity {
  readonly ports: readonly number[];
  readonly processes: readonly { readonly pid: number; readonly command: string }[];
}

/** `name`: a file that holds one name and nothing else. */
export type SettingsFormat = 'kubeconfig' | 'aws' | 'azure' | 'ini' | 'env' | 'name';

/** The names and hosts in a tool's settings file, and none of its credentials. */
export type ToolSettings = Readonly<Record<string, string>>;

/** What is known of the machine. Every question may be answered with `undefined`, for "unknown". */
export interface Facts {
  typeOf(path: string): 'file' | 'directory' | 'missing' | undefined;
  /** The path with its symbolic links followed, as far as it exists. */
  realPath(path: string): string | undefined;
  readText(path: string): string | undefined;
  /** The text of a secret file or a settings file, which may lie in the home folder. It is never shown. */
  readSettings(path: string): string | undefined;
  /** The secret files and settings files in a folder, or with `isDeep` anywhere below it. */
  secretFiles(folder: string, isDeep: boolean, isOwn: IsOwnSecret): readonly string[] | undefined;
  /** Slow, like `repository`. */
  secretsInCommit(commit: Commit, isOwn: IsOwnSecret): CommittedSecrets | undefined;
  list(directory: string): readonly DirectoryEntry[] | undefined;
  /** Files that are certainly there, where their folders cannot be listed. */
  knownFiles?(): readonly string[];
  isInstalled(program: string): boolean | undefined;
  /** Whether programs are looked for in this folder already. */
  isOnPath(folder: string): boolean | undefined;
  /** Whether git would run a hook of this name in the repository that holds `directory`. */
  hasGitHook(directory: string, name: string): boolean | undefined;
  /** Whether all that is at the path, if anything, was made by the command's session and changed by nobody else. */
  isOwn(path: string): boolean | undefined;
  running(): SessionActivity | undefined;
  /** One of `DESTINATION_VARIABLES`, as the command would inherit it. Empty when it is not set. */
  variable?(name: string): string | undefined;
  /** Empty when there is no such file. */
  toolSettings?(format: SettingsFormat, path: string): ToolSettings | undefined;
  /** Slow, like `repository`. */
  branches?(folder: string): Branches | undefined;
  /** Slow too. With `known`, the commits that are not there yet are counted. */
  pushedCommits?(folder: string, source: string, known: string | undefined): PushedCommits | undefined;
  /** Slow, so unknown when first asked: the gate then finds out and has the ruling made again. */
  repository(path: string): RepositoryState | undefined;
}

const unknown = (): undefined => undefined;

export const NO_FACTS: Facts = {
  typeOf: unknown,
  realPath: unknown,
  readText: unknown,
  readSettings: unknown,
  secretFiles: unknown,
  secretsInCommit: unknown,
  list: unknown,
  isInstalled: unknown,
  isOnPath: unknown,
  hasGitHook: unknown,
  isOwn: unknown,
  running: unknown,
  repository: unknown,
};
