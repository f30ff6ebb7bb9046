import type { Effect, EffectOf, Target } from '@shellgate/protocol';
import type { Skimmed } from './analysis.ts';
import type { PatternSyntax } from './languages/search-pattern.ts';
import type { Stream } from './words/stream.ts';
import { show, textOf, toWord, type Word, type WordLike } from './words/word.ts';

// A spec says what its program does as claims. They become effects once paths are resolved and inner commands read.

export type Language = 'bash' | 'sh' | 'zsh' | 'powershell' | 'cmd' | 'python' | 'javascript' | 'compiled' | 'other';

type WithoutTarget<Each> = Each extends Target ? Omit<Each, keyof Target> : never;
export type FileAction = WithoutTarget<Extract<Effect, Target>>;

export interface FileOptions {
  readonly recursive?: boolean;
}

/** How an inner command starts differently from its wrapper. */
export interface ExecOptions {
  readonly directory?: WordLike;
  readonly env?: Readonly<Record<string, Word>>;
  readonly stdin?: Stream;
  /** It runs on another machine or in a container, where none of our paths hold. */
  readonly on?: string;
  /** The project's own tools are on the PATH, so an unknown program is one of them. */
  readonly projectTools?: boolean;
}

export type Claim =
  | { readonly claim: 'effect'; readonly effect: Effect }
  | FileClaim
  | TransferClaim
  | { readonly claim: 'command'; readonly words: readonly Word[]; readonly around: ExecOptions }
  | CodeClaim
  | ScriptClaim
  | { readonly claim: 'skim'; readonly claims: Claims; readonly as: Skimmed }
  | { readonly claim: 'hook'; readonly name: string }
  | { readonly claim: 'git-settings' }
  | StageClaim
  | { readonly claim: 'commit' }
  | { readonly claim: 'passes'; readonly words: readonly Word[]; readonly mayRun: boolean }
  | { readonly claim: 'variable'; readonly name: string; readonly value: Word }
  | { readonly claim: 'directory'; readonly path: Word }
  | { readonly claim: 'prints'; readonly stream: Stream }
  | { readonly claim: 'credential'; readonly value: Word }
  | { readonly claim: 'decodes' }
  | { readonly claim: 'traces'; readonly isOn: boolean };

export interface FileClaim extends FileOptions {
  readonly claim: 'file';
  readonly action: FileAction;
  readonly path: Word;
  /** What a search looks for. */
  readonly query?: SearchQuery;
  /** What a write puts there. */
  readonly content?: Stream;
  readonly append?: boolean;
  /** The file keeps what it held, but for a change. Any other write that does not append replaces it. */
  readonly edits?: boolean;
  /** The file is emptied as the pipeline starts, before anything in it has read the file. */
  readonly opensFirst?: boolean;
  /** The path is a link that is being made, so it is not followed. */
  readonly isLink?: boolean;
  /** A folder is made; `new` when the command fails if it is there already. */
  readonly folder?: 'new' | 'any';
}

export interface SearchQuery {
  readonly patterns: readonly Word[];
  /** By default either kind of regular expression, in any letter case. */
  readonly syntax?: PatternSyntax;
  readonly ignoreCase?: boolean;
  readonly inverts?: boolean;
  /** It prints no line, but tells where or how often the patterns match. */
  readonly onlyCounts?: boolean;
  /** It prints the lines around a match too. */
  readonly showsContext?: boolean;
  readonly skipsHidden?: boolean;
  /** It passes over what git ignores. */
  readonly skipsIgnored?: boolean;
  /** It searches what git tracks below the working folder. */
  readonly onlyTracked?: boolean;
  /** Patterns for names. */
  readonly skippedFiles?: readonly string[];
  readonly skippedFolders?: readonly string[];
}

/** Git's index takes in what is at these paths; with `trackedOnly`, no new file. */
export interface StageClaim {
  readonly claim: 'stage';
  readonly paths: readonly Word[];
  readonly trackedOnly: boolean;
}

export interface TransferClaim extends FileOptions {
  readonly claim: 'transfer';
  readonly how: 'copy' | 'move' | 'link';
  readonly from: Word;
  readonly to: Word;
}

export interface CodeClaim {
  readonly claim: 'code';
  readonly language: Language;
  readonly source: Stream;
  /** A shell's `$0`, `$1` and so on, or a script's path and arguments. */
  readonly args: readonly Word[];
  readonly around: ExecOptions;
  readonly uses?: ScriptClaim['uses'];
}

/** Each name, with the known arguments of its calls. An argument is a text or a list of them. */
export type NamesUsed = ReadonlyMap<string, readonly CallArguments[]>;
export type CallArguments = readonly (string | readonly string[])[];

export interface ScriptClaim {
  readonly claim: 'script';
  /** By default, what its first line says. */
  readonly language: Language | undefined;
  readonly path: Word;
  readonly args: readonly Word[];
  /** It is imported, by code that uses these names. Its other functions are not called. */
  readonly uses?: NamesUsed;
}

/** Specs may nest claims, and leave some out with `&&`. */
export type Claims = Claim | false | undefined | readonly Claims[];

function effect(value: Effect): Claim {
  return { claim: 'effect', effect: value };
}

function file(action: FileAction, path: WordLike, options: Partial<FileClaim> = {}): Claim {
  const { recursive, query, content, append, edits, opensFirst, isLink, folder } = options;
  return {
    claim: 'file',
    action,
    path: toWord(path),
    recursive,
    query,
    content,
    append,
    edits,
    opensFirst,
    isLink,
    folder,
  };
}

/** Shows or copies a file's content. */
export const read = (path: WordLike, options?: FileOptions): Claim =>
  file({ kind: 'read', access: 'content' }, path, options);

/** Shows the lines that match. */
export const search = (path: WordLike, options?: Pick<FileClaim, 'recursive' | 'query'>): Claim =>
  file({ kind: 'read', access: 'search' }, path, options);

/** Lists, counts or hashes. */
export const inspect = (path: WordLike, options?: FileOptions): Claim =>
  file({ kind: 'read', access: 'metadata' }, path, options);

/** Reads a file for its own use and never shows it, as with a key or a settings file. */
export const use = (path: WordLike): Claim => file({ kind: 'read', access: 'use' }, path);

export const write = (
  path: WordLike,
  options?: Pick<FileClaim, 'recursive' | 'content' | 'append' | 'edits' | 'opensFirst' | 'isLink'>,
): Claim => file({ kind: 'write', change: 'content' }, path, options);

/** An archive's files land in a folder, and replace any there that have the same name. */
export const unpack = (folder: WordLike): Claim =>
  file({ kind: 'write', change: 'content', unpacks: true }, folder, { recursive: true });

/** A place that the request's `needs` ask to write to. */
export const writeAsNeeded = (path: WordLike): Claim =>
  file({ kind: 'write', change: 'content', needed: true }, path, { recursive: true });

/** A secret file that the request's `needs` ask for the project's code to use. */
export const useAsNeeded = (path: WordLike): Claim => file({ kind: 'read', access: 'use', needed: true }, path);

/** A port of the host's that the request's `needs` ask for. */
export const portAsNeeded = (port: number): Claim =>
  effect({ kind: 'network', host: 'loopback', access: 'send', port, needed: true });

export const createWorktree = (path: WordLike): Claim =>
  file({ kind: 'write', change: 'create', worktree: true }, path, { folder: 'any' });

/** Adds a file or folder, and loses nothing. */
export const create = (path: WordLike, options?: Pick<FileClaim, 'recursive' | 'folder'>): Claim =>
  file({ kind: 'write', change: 'create' }, path, options);

export const changeMode = (path: WordLike, options?: FileOptions): Claim =>
  file({ kind: 'write', change: 'mode' }, path, options);

/** Git changes its own files, and loses nothing. */
export const changeRepository = (change: 'repository' | 'git-config' = 'repository'): Claim =>
  file({ kind: 'write', change }, '.');

export const remove = (path: WordLike, options?: FileOptions): Claim => file({ kind: 'delete' }, path, options);

/** A file loses its content in a way that nobody means, as in `sort f > f`. */
export const emptiesByMistake = (
  path: WordLike,
  by: Exclude<EffectOf<'delete'>['by'], 'overwrite' | undefined>,
): Claim => file({ kind: 'delete', by }, path);

/** Git throws work away: below `path`, or without one in the whole repository. */
export const discard = (loses: EffectOf<'discard'>['loses'], path?: WordLike, spares?: 'repositories'): Claim =>
  file({ kind: 'discard', loses, ...(spares && { spares }) }, path ?? '.', { recursive: path === undefined });

/** Copies, moves or links to `to` itself, or into it when it is a folder. */
export const transfer = (how: TransferClaim['how'], from: WordLike, to: WordLike, options?: FileOptions): Claim => ({
  claim: 'transfer',
  how,
  from: toWord(from),
  to: toWord(to),
  ...options,
});

/** Runs the code of the project at `path`: a build, tests, a task, a plug-in. `name` starts with the tool's. */
export const runProject = (name: string, path: WordLike = '.'): Claim =>
  file({ kind: 'run', origin: 'project', name }, path);

/** Calls installed code that nobody here has read. */
export const runLibrary = (name: string): Claim => file({ kind: 'run', origin: 'library', name }, '.');

/** Runs the git hook of this name, where Facts find one. */
export const hook = (name: string): Claim => ({ claim: 'hook', name });

/** Prints the repository's settings, which are a secret where Facts find a credential in them. */
export const showsGitSettings = (): Claim => ({ claim: 'git-settings' });

/** With no paths, the whole work tree. */
export const stages = (paths: readonly Word[], trackedOnly: boolean): Claim => ({ claim: 'stage', paths, trackedOnly });

/** Commits what is staged, which asks where Facts find a secret in that. */
export const commitsIndex = (): Claim => ({ claim: 'commit' });

/** With no packages, from the manifest or lock file. */
export const install = (manager: string, packages: readonly WordLike[] = []): Claim =>
  file({ kind: 'install', manager, packages: packages.map(show) }, '.');

export const network = (host: string, access: EffectOf<'network'>['access'], port?: number): Claim =>
  effect({ kind: 'network', host, access, ...(port !== undefined && { port }) });

/** A known tool reads from its own configured remote or daemon, with its own credentials. */
export const callService = (service: string): Claim => effect({ kind: 'network', host: '*', access: 'read', service });

export const changeRemote = (action: EffectOf<'remote'>['action'], target: WordLike): Claim =>
  effect({ kind: 'remote', action, target: show(target) });

export const changeData = (action: EffectOf<'data'>['action'], target: WordLike): Claim =>
  effect({ kind: 'data', action, target: show(target) });

export const changeSystem = (action: EffectOf<'system'>['action'], target: WordLike): Claim =>
  effect({ kind: 'system', action, target: show(target) });

export const signal = (by: EffectOf<'signal'>['by'], target: WordLike): Claim =>
  effect({ kind: 'signal', by, target: show(target) });

export const privilege = (via: string): Claim => effect({ kind: 'privilege', via });

/** A secret that is not a file: a variable, a stored token, an entry in a vault. */
export const secret = (action: EffectOf<'secret'>['action'], name: WordLike): Claim =>
  effect({ kind: 'secret', action, name: show(name) });

/** A password or token that is spelled out in the command. It changes no effect, and is redacted everywhere. */
export const credential = (value: WordLike): Claim => ({ claim: 'credential', value: toWord(value) });

export const unknown = (what: EffectOf<'unknown'>['what'], text: WordLike): Claim =>
  effect({ kind: 'unknown', what, text: show(text) });

/** A program that is not understood in full, but in which nothing hides a deed: it is like any other unseen code. */
export const unseenCode = (what: 'code' | 'word', text: WordLike): Claim =>
  effect({ kind: 'unknown', what, text: show(text), unseen: true });

export const concealed = (what: EffectOf<'concealed'>['what'], text: WordLike): Claim =>
  effect({ kind: 'concealed', what, text: show(text) });

export const invalid = (what: EffectOf<'invalid'>['what'], text: string, fix?: string): Claim =>
  effect({ kind: 'invalid', what, text, fix });

/** Hands a command back to the same analysis. */
export const exec = (words: readonly WordLike[], around: ExecOptions = {}): Claim => ({
  claim: 'command',
  words: words.map(toWord),
  around,
});

/** Hands program text to the reader of its language. `source` is a word, or a stream such as stdin. */
export const code = (
  language: Language,
  source: Stream | string,
  { args = [], ...around }: ExecOptions & { readonly args?: readonly Word[] } = {},
): Claim => ({ claim: 'code', language, source: toWord(source), args, around });

/** Runs a file, which is read if it can be. */
export const script = (language: Language | undefined, path: WordLike, args: readonly Word[] = []): Claim => ({
  claim: 'script',
  language,
  path: toWord(path),
  args,
});

/** Loads a file as a module. */
export const importedModule = (language: Language, path: WordLike, uses: NamesUsed): Claim => ({
  claim: 'script',
  language,
  path: toWord(path),
  args: [],
  uses,
});

/** What is seen in code that still counts as unseen. It can stop a command, and never clears one. */
export const skim = (claims: Claims, as: Skimmed = 'script'): Claim => ({ claim: 'skim', claims, as });

/** Gives words to code that was not read. Those that name a secret file count as reading it. */
export const passes = (words: readonly Word[]): Claim => ({ claim: 'passes', words, mayRun: false });

/** The same, to something that may also run them as a command. */
export const mayRun = (words: readonly Word[]): Claim => ({ claim: 'passes', words, mayRun: true });

export const setVariable = (name: string, value: WordLike): Claim => ({
  claim: 'variable',
  name,
  value: toWord(value),
});

/** The claims that follow are relative to this folder. */
export const inDirectory = (path: WordLike): Claim => ({ claim: 'directory', path: toWord(path) });

/** What goes to stdout, for substitutions and pipes. Without it, that is unknown text. */
export const prints = (output: Stream | string): Claim => ({ claim: 'prints', stream: toWord(output) });

/** Prints any number of the paths that match these. */
export const printsPaths = (paths: readonly WordLike[]): Claim =>
  prints({ text: paths.map((path) => `${textOf(path)}\n`).join(''), partial: true });

/** The output is its input in another form, which a reader of the command cannot see. */
export const decodes = (): Claim => ({ claim: 'decodes' });

/** From here on a shell prints each command with its words expanded, or stops doing so. */
export const traces = (isOn: boolean): Claim => ({ claim: 'traces', isOn });
