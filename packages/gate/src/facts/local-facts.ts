import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import {
  absolute,
  baseName,
  type Commit,
  type CommittedSecrets,
  canonical,
  type DirectoryEntry,
  type Facts,
  type IsOwnSecret,
  isWithin,
  join,
  normalize,
  parentOf,
  type RepositoryState,
  type SessionActivity,
  type SettingsFormat,
  tempFolderOf,
} from '@shellgate/analyzer';
import type { Context } from '@shellgate/protocol';
import { attempt, MAX_COMMAND_BYTES } from '@shellgate/protocol/plain';
import { DestinationFacts } from './destination-facts.ts';
import { findRepository, hasHook } from './git-files.ts';
import { secretFilesBelow, settingsText } from './secret-files.ts';
import { holdsOnly, inOwnTemp, isPrivateTemp, type SessionState } from './session-files.ts';

const MOST_LINKS = 40;
const MOST_FOLDERS_SEARCHED = 20_000;
const MOST_COMMITS = 32;

/** This machine, as it is for one verdict. Only the configured workspaces are looked into. */
export class LocalFacts implements Facts {
  private readonly repositories = new Map<string, RepositoryState | undefined>();
  private readonly listings = new Map<string, DirectoryEntry[] | undefined>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly commits = new Map<string, CommittedSecrets | undefined>();
  private readonly surveys = new Map<string, readonly string[]>();
  private readonly settings = new Map<string, string | undefined>();
  private destinationFacts: DestinationFacts | undefined;
  private waiting: (() => Promise<unknown>)[] = [];

  constructor(
    private readonly workspaces: readonly string[],
    private readonly context: Context,
    /** How much text may be read in all. */
    private bytesLeft = Number.POSITIVE_INFINITY,
    private readonly searchPath = process.env.PATH ?? '',
    private readonly session: SessionState = {},
    private readonly variables: Readonly<Record<string, string>> = {},
  ) {}

  typeOf(path: string): 'file' | 'directory' | 'missing' | undefined {
    const onDisk = this.onDisk(path);
    if (onDisk === undefined) return undefined;
    return attempt(() => {
      const stats = statSync(onDisk, { throwIfNoEntry: false });
      return stats ? (stats.isDirectory() ? 'directory' : 'file') : 'missing';
    });
  }

  /** Temp folders are looked into as well, since commands may write there and so may leave links. */
  realPath(path: string, linksLeft = MOST_LINKS): string | undefined {
    const root = this.workspaces.find((workspace) => isWithin(path, workspace)) ?? tempFolderOf(path);
    if (root === undefined || path === root) return undefined;
    let head = root;
    for (const name of path.slice(root.length + 1).split('/')) {
      head = join(head, name);
      const own = this.covers(head) ? undefined : inOwnTemp(head, this.session);
      const stats = attempt(() => lstatSync(own ?? head, { throwIfNoEntry: false }));
      if (!stats) return path;
      if (stats.isSymbolicLink()) {
        const target = this.targetOf(head, own) + path.slice(head.length);
        return (linksLeft > 0 && this.realPath(target, linksLeft - 1)) || target;
      }
    }
    return path;
  }

  private targetOf(link: string, own: string | undefined): string {
    const { context } = this;
    // A link that leads nowhere still decides where a write lands.
    const real = own === undefined ? attempt(() => realpathSync.native(link)) : undefined;
    const target = real ?? attempt(() => readlinkSync(own ?? link)) ?? link;
    return normalize(absolute(canonical(target, context.os), parentOf(link), context));
  }

  readText(path: string): string | undefined {
    if (!this.texts.has(path)) this.texts.set(path, this.textOnDisk(path));
    return this.texts.get(path);
  }

  readSettings(path: string): string | undefined {
    if (!this.settings.has(path)) {
      // A caller may state any home folder, but only this user's is looked into.
      const isReadable = this.covers(path) || isWithin(path, canonical(homedir(), this.context.os));
      this.settings.set(path, isReadable ? settingsText(path) : undefined);
    }
    return this.settings.get(path);
  }

  secretFiles(folder: string, isDeep: boolean, isOwn: IsOwnSecret): readonly string[] | undefined {
    // A search that starts above a workspace walks into it.
    const roots = this.covers(folder) ? [folder] : this.workspaces.filter((each) => isDeep && isWithin(each, folder));
    const key = `${isDeep} ${folder}`;
    if (roots.length > 0 && !this.surveys.has(key))
      this.surveys.set(
        key,
        roots.flatMap((root) => secretFilesBelow(root, isDeep ? MOST_FOLDERS_SEARCHED : 1, isOwn)),
      );
    return this.surveys.get(key);
  }

  secretsInCommit(commit: Commit, isOwn: IsOwnSecret): CommittedSecrets | undefined {
    const root = this.covers(commit.folder) ? findRepository(commit.folder) : undefined;
    if (root === undefined) return undefined;
    const key = JSON.stringify([root, commit.stagings, commit.written]);
    if (!this.commits.has(key)) {
      if (this.commits.size >= MOST_COMMITS) return 'unchecked';
      this.commits.set(key, undefined);
      this.waiting.push(async () =>
        this.commits.set(key, await (await import('./git-commit.ts')).readCommit(root, commit, isOwn)),
      );
    }
    return this.commits.get(key);
  }

  /** If so, a ruling made with these Facts is worthless. */
  get hasWithheldText(): boolean {
    return this.bytesLeft < 0;
  }

  private textOnDisk(path: string): string | undefined {
    const onDisk = this.onDisk(path);
    const stats = onDisk === undefined ? undefined : attempt(() => statSync(onDisk, { throwIfNoEntry: false }));
    if (onDisk === undefined || !stats?.isFile() || stats.size > MAX_COMMAND_BYTES) return undefined;
    this.bytesLeft -= stats.size;
    const text = this.hasWithheldText ? undefined : attempt(() => readFileSync(onDisk, 'utf8'));
    // Shells skip NUL bytes later in a script, so only one in the first line marks a compiled program.
    return text === undefined || /^[^\n]{0,80}\0/.test(text) ? undefined : text.replaceAll('\0', '');
  }

  list(directory: string): readonly DirectoryEntry[] | undefined {
    if (!this.listings.has(directory) && this.covers(directory)) {
      const entries = attempt(() => readdirSync(directory, { withFileTypes: true }))?.map((entry): DirectoryEntry => {
        return { name: entry.name, type: entry.isSymbolicLink() ? 'link' : entry.isDirectory() ? 'directory' : 'file' };
      });
      this.listings.set(directory, entries ?? (this.typeOf(directory) === undefined ? undefined : []));
    }
    return this.listings.get(directory);
  }

  isInstalled(program: string): boolean {
    const names = this.context.os === 'win32' ? ['.exe', '.cmd', '.bat'].map((ending) => program + ending) : [program];
    return this.searchPath
      .split(delimiter)
      .some((folder) => folder !== '' && names.some((name) => existsSync(join(folder, baseName(name)))));
  }

  isOnPath(folder: string): boolean {
    return folder.startsWith('/') && this.searchPath.split(delimiter).some((entry) => normalize(entry) === folder);
  }

  hasGitHook(directory: string, name: string): boolean | undefined {
    return this.covers(directory) ? hasHook(directory, name, this.context) : undefined;
  }

  repository(path: string): RepositoryState | undefined {
    const root = this.covers(path) ? findRepository(path) : undefined;
    if (root === undefined) return undefined;
    if (!this.repositories.has(root)) {
      this.repositories.set(root, undefined);
      this.waiting.push(async () =>
        this.repositories.set(root, await (await import('./git-status.ts')).readRepository(root)),
      );
    }
    return this.repositories.get(root);
  }

  isOwn(path: string): boolean {
    if (!this.covers(path) && isPrivateTemp(path) && (inOwnTemp(path, this.session) || !existsSync(path))) return true;
    return this.session.made !== undefined && holdsOnly(this.session.made, path);
  }

  running(): SessionActivity | undefined {
    return this.session.running;
  }

  variable(name: string) {
    return this.destinations.variable(name);
  }

  /** They may lie anywhere, since nothing but the names in them is read. */
  toolSettings(format: SettingsFormat, path: string) {
    return this.destinations.toolSettings(format, path);
  }

  branches(folder: string) {
    return this.covers(folder) ? this.destinations.branches(folder) : undefined;
  }

  pushedCommits(folder: string, source: string, known: string | undefined) {
    return this.covers(folder) ? this.destinations.pushedCommits(folder, source, known) : undefined;
  }

  private get destinations(): DestinationFacts {
    this.destinationFacts ??= new DestinationFacts(this.variables, this.context.home, (work) =>
      this.waiting.push(work),
    );
    return this.destinationFacts;
  }

  get hasQuestions(): boolean {
    return this.waiting.length > 0;
  }

  /** Answers the slow questions that have been asked, without blocking the event loop. */
  async answerQuestions(): Promise<void> {
    for (const answer of this.waiting.splice(0)) await answer();
  }

  /** Where to look for a path, if it may be looked at: it is in a workspace, or the session made it. */
  private onDisk(path: string): string | undefined {
    if (this.covers(path)) return path;
    const own = inOwnTemp(path, this.session);
    if (own !== undefined) return attempt(() => lstatSync(own))?.isSymbolicLink() === false ? own : undefined;
    return this.session.made?.has(path) && holdsOnly(this.session.made, path) ? path : undefined;
  }

  private covers(path: string): boolean {
    return this.workspaces.some((workspace) => isWithin(path, workspace));
  }
}
