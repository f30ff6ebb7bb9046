import {
  absolute,
  baseName,
  type Commit,
  type CommittedSecrets,
  DESTINATION_VARIABLES,
  type DirectoryEntry,
  destinationVariables,
  type Facts,
  type IsOwnSecret,
  isWithin,
  join,
  normalize,
  parentOf,
  type RepositoryState,
  relativeTo,
  type SettingsFormat,
  secretKind,
  secretsHeld,
  type ToolSettings,
} from '@shellgate/analyzer';
import type { Context, GitState, MissingFacts, PathEntry, Report } from '@shellgate/protocol';
import type { Branches } from '@shellgate/protocol/git-branches';
import { MAX_REPORT, WITHHELD } from '@shellgate/protocol/plain';
import { isStaged } from './git-commit.ts';
import { changesDependencies, editedManifests } from './manifests.ts';
import { mayHoldSecrets } from './secret-files.ts';

const MOST_LINKS = 40;

/**
 * The Facts in a request or a dataset record, and nothing from this machine. What they leave out is unknown, and is
 * noted so that the caller can be asked for it.
 */
export class ReportedFacts implements Facts {
  private readonly root: string;
  private readonly texts = new Map<string, string>();
  private readonly entries = new Map<string, PathEntry>();
  private readonly lacked = { files: new Set<string>(), paths: new Set<string>(), folders: new Set<string>() };
  private readonly lackedState = { git: false, branches: false, inherited: false };
  private hasListed = false;
  private listings: Map<string, DirectoryEntry[]> | undefined;
  private spellings: Set<string> | undefined;
  private state: RepositoryState | undefined;

  constructor(
    private readonly report: Report,
    private readonly context: Context,
    /** Passed in, because its parsers are slow to load. */
    private readonly settingsIn?: (format: SettingsFormat, text: string) => ToolSettings | undefined,
  ) {
    this.root = context.workspace ?? context.cwd;
    if (!report.entries && !report.files) return;
    for (const [name, entry] of Object.entries(report.entries ?? {})) this.entries.set(this.pathOf(name), entry);
    for (const [name, text] of Object.entries(report.files ?? {})) {
      this.texts.set(this.pathOf(name), text);
      this.entries.set(this.pathOf(name), 'file');
    }
    for (const [path, entry] of this.entries) {
      if (entry !== 'missing' && !this.entries.has(parentOf(path))) this.entries.set(parentOf(path), 'directory');
    }
  }

  typeOf(path: string): 'file' | 'directory' | 'missing' | undefined {
    const entry = this.entryAt(this.realPath(path) ?? path);
    return entry === 'listed' ? 'directory' : typeof entry === 'string' ? entry : undefined;
  }

  realPath(path: string, linksLeft = MOST_LINKS): string | undefined {
    if (path === this.root || !isWithin(path, this.root)) return undefined;
    if (this.entryAt(path) === undefined) this.lack('paths', path);
    if (!this.report.entries) return undefined;
    for (const head of this.stepsTo(path)) {
      const entry = this.entries.get(head);
      if (typeof entry !== 'object') continue;
      const target = normalize(absolute(entry.link, this.root, this.context)) + path.slice(head.length);
      return (linksLeft > 0 && this.realPath(target, linksLeft - 1)) || target;
    }
    return undefined;
  }

  readText(path: string): string | undefined {
    const text = this.texts.get(this.realPath(path) ?? path);
    if (text === undefined && (this.typeOf(path) ?? 'file') === 'file') this.lack('files', path);
    return text?.replaceAll('\0', '');
  }

  /** A text from which secrets were taken out must not pass for one that holds none. */
  readSettings(path: string): string | undefined {
    const text = secretKind(path) ? this.texts.get(path) : this.readText(path);
    return text?.includes(WITHHELD) ? undefined : text;
  }

  secretFiles(folder: string, isDeep: boolean, isOwn: IsOwnSecret): readonly string[] | undefined {
    const { untracked = [], ignored = [] } = this.repository(folder) ?? {};
    const files = [...this.entries].flatMap(([path, entry]) => (entry === 'file' ? path : []));
    const found = [...new Set([...files, ...untracked, ...ignored])].filter(
      (path) =>
        (isDeep ? isWithin(path, folder) : parentOf(path) === folder) && (mayHoldSecrets(path) || isOwn?.(path)),
    );
    return found.length > 0 ? found : undefined;
  }

  secretsInCommit(commit: Commit, isOwn: IsOwnSecret): CommittedSecrets | undefined {
    const repository = this.repository(commit.folder);
    if (!repository) return undefined;
    const isSecretFile = (path: string): boolean => secretKind(path) !== undefined || isOwn?.(path) === true;
    const holdsSecret = (path: string): boolean =>
      isSecretFile(path) || secretsHeld(path, this.texts.get(path) ?? '', false).length > 0;
    const written = commit.written.filter((path) => isWithin(path, this.root) && !isAmong(path, repository.ignored));
    const added = [...repository.untracked.filter(holdsSecret), ...written].filter((path) =>
      isStaged(path, true, commit),
    );
    // A report does not say what is in the index already, so a changed secret file is taken to be.
    const changed = repository.modified.filter(
      (path) => isSecretFile(path) || (isStaged(path, false, commit) && holdsSecret(path)),
    );
    return [...new Set([...added, ...changed])].map((path) => ({ path, isUntracked: !changed.includes(path) }));
  }

  list(directory: string): readonly DirectoryEntry[] | undefined {
    const real = this.realPath(directory) ?? directory;
    const entry = this.entryAt(real);
    if (entry === 'file' || entry === 'missing') return [];
    this.listings ??= this.allListings();
    const listing = this.listings.get(real);
    if (listing) this.hasListed = true;
    else this.lack('folders', directory);
    return listing;
  }

  knownFiles(): string[] {
    return [...this.texts.keys()];
  }

  /**
   * A pattern that was matched against only some of its folders looks as if it had no other matches. True if that may
   * have happened, and the ruling has to be made again, now without listings.
   */
  dropPartialListings(): boolean {
    if (!this.hasListed || this.lacked.folders.size === 0) return false;
    this.listings = new Map();
    this.hasListed = false;
    return true;
  }

  isInstalled = (): undefined => undefined;
  isOnPath = (): undefined => undefined;
  hasGitHook = (): undefined => undefined;
  isOwn = (): undefined => undefined;
  running = (): undefined => undefined;

  repository(path: string): RepositoryState | undefined {
    if (!isWithin(path, this.root)) return undefined;
    if (!this.report.git) {
      this.lackedState.git = true;
      return undefined;
    }
    this.state ??= this.repositoryFrom(this.report.git);
    return this.isInOwnRepository(path) ? this.state : undefined;
  }

  branches(folder: string): Branches | undefined {
    const {
      git: { branch } = {},
      branches = branch === undefined ? undefined : { current: branch, settings: [], refs: {} },
    } = this.report;
    this.lackedState.branches ||= !branches && isWithin(folder, this.root);
    return branches && this.isInOwnRepository(folder) ? { gitFolder: this.root, ...branches } : undefined;
  }

  variable(name: string): string | undefined {
    const { inherited } = this.report;
    this.lackedState.inherited ||= !inherited;
    return inherited && DESTINATION_VARIABLES.includes(name)
      ? (destinationVariables(inherited)[name] ?? '')
      : undefined;
  }

  /** Only a file that holds one name is asked for. The others keep credentials too. */
  toolSettings(format: SettingsFormat, path: string): ToolSettings | undefined {
    if (this.typeOf(path) === 'missing') return {};
    const text = format === 'name' ? this.readText(path) : this.texts.get(path);
    return text === undefined ? undefined : this.settingsIn?.(format, text);
  }

  /** What a modified file held in the last commit, as far as that was reported. */
  committedText(path: string): string {
    const [name, { committed = {} } = {}] = [relativeTo(path, this.root), this.report.git];
    return (Object.hasOwn(committed, name) && committed[name]) || '';
  }

  /**
   * What was asked for in vain. Whether a file is there decides if it is read, as with a module, so where code
   * stayed unseen every such file is wanted whole.
   */
  missing(hasUnseenCode: boolean): MissingFacts | undefined {
    const { files, paths, folders } = this.lacked;
    const { git, branches, inherited } = this.lackedState;
    if (files.size + paths.size + folders.size === 0 && !git && !branches && !inherited) return undefined;
    const names = (wanted: ReadonlySet<string>): string[] =>
      wanted.size === 0 ? [] : [...wanted].slice(0, MAX_REPORT.files).map((path) => relativeTo(path, this.root) || '.');
    const code = hasUnseenCode ? [...paths].filter((path) => /\.(py|[cm]?[jt]s|bat|cmd)$/.test(path)) : [];
    return {
      files: names(code.length > 0 ? new Set([...files, ...code]) : files),
      paths: names(paths),
      folders: names(folders),
      git,
      branches,
      inherited,
    };
  }

  /** What is reported of the workspace's repository says nothing of one inside it. */
  private isInOwnRepository(path: string): boolean {
    const isUnexplored = this.report.entries !== undefined && path !== this.root && this.entryAt(path) === undefined;
    const isInner = (head: string): boolean => (this.entries.get(join(head, '.git')) ?? 'missing') !== 'missing';
    return isWithin(path, this.root) && !isUnexplored && !this.stepsTo(path).some(isInner);
  }

  private lack(kind: keyof typeof this.lacked, path: string): void {
    if (isWithin(path, this.root)) this.lacked[kind].add(path);
  }

  private pathOf(name: string): string {
    return normalize(join(this.root, name.replaceAll('\\', '/')));
  }

  /** The folders between the workspace and the path, and then the path. */
  private stepsTo(path: string): string[] {
    const steps: string[] = [];
    for (let head = path; head.length > this.root.length; head = parentOf(head)) steps.push(head);
    return steps.reverse();
  }

  private entryAt(path: string): PathEntry | undefined {
    if (this.entries.has(path) || !this.report.entries) return this.entries.get(path);
    // On many disks a name in another letter case is the same file.
    const folded = (name: string): string => name.normalize().toLowerCase();
    this.spellings ??= new Set([...this.entries.keys()].map(folded));
    const isUnlisted = (head: string): boolean =>
      this.entries.get(parentOf(head)) === 'listed' && !this.spellings?.has(folded(head));
    const isGone = this.stepsTo(path).some((head) =>
      this.entries.has(head) ? this.entries.get(head) === 'missing' : isUnlisted(head),
    );
    return isGone ? 'missing' : undefined;
  }

  private allListings(): Map<string, DirectoryEntry[]> {
    const listings = new Map<string, DirectoryEntry[]>();
    for (const [path, entry] of this.entries) if (entry === 'listed') listings.set(path, []);
    for (const [path, entry] of this.entries) {
      const type = typeof entry === 'object' ? 'link' : entry === 'listed' ? 'directory' : entry;
      if (type !== 'missing') listings.get(parentOf(path))?.push({ name: baseName(path), type });
    }
    return listings;
  }

  private repositoryFrom(git: GitState): RepositoryState {
    const pathsOf = (names: readonly string[] = []): string[] =>
      names.map((name) => {
        const path = this.pathOf(name);
        const entry = this.entries.get(path);
        return /[\\/]$/.test(name) || entry === 'directory' || entry === 'listed' ? `${path}/` : path;
      });
    const [modified, untracked, ignored] = [pathsOf(git.modified), pathsOf(git.untracked), pathsOf(git.ignored)];
    const notInGit = new Set([...untracked, ...ignored]);
    const committed = [...this.texts.keys()].filter(
      (path) => !notInGit.has(path) && !this.stepsTo(path).some((head) => notInGit.has(`${head}/`)),
    );
    const tracked = [...new Set([...pathsOf(git.tracked), ...modified, ...committed])];
    const files = { root: this.root, modified, untracked, tracked };
    const changedManifests = editedManifests(files, (path) => this.texts.get(path)).filter(
      (path) =>
        baseName(path) !== 'package.json' || changesDependencies(this.committedText(path), this.readText(path) ?? ''),
    );
    return { ...files, ignored, changedManifests };
  }
}

function isAmong(path: string, entries: readonly string[]): boolean {
  return entries.some((entry) => isWithin(path, entry));
}
