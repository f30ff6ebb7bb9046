export interface Owned {
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
}

export interface FileEntry extends Owned {
  readonly kind: 'file';
  /** Absent if it was not copied. A checkpoint may then hold a link to it, or a clone. */
  readonly hash?: string;
  readonly size: number;
  /** In whole milliseconds. It is 0 for git's objects, whose times change while their content does not. */
  readonly mtime: number;
  readonly ino: number;
  /** While the file has this time of change, it still has `hash`. */
  readonly ctime?: number;
  /** It has other names. */
  readonly linked?: true;
  /** For git's index: a digest of what is staged, which `git status` leaves alone when it rewrites the file. */
  readonly staged?: string;
}

export type FolderEntry = Owned & { readonly kind: 'folder'; readonly hash: string; readonly ino?: number };
export type LinkEntry = Owned & { readonly kind: 'link'; readonly target: string };

/** A branch, a tag or the stash, whether git keeps it loose or packed. */
export interface RefEntry {
  readonly kind: 'ref';
  readonly value: string;
}

/** It was there, and was not looked into. `ignored` can be rebuilt, or holds nothing. `too large` is of format 1. */
export interface Skipped {
  readonly kind: 'skipped';
  readonly why: 'ignored' | 'too large' | 'unreadable';
  readonly ino?: number;
}

export type Entry = FileEntry | FolderEntry | LinkEntry | RefEntry | Skipped;

export interface Difference {
  /** Relative to the workspace. */
  readonly path: string;
  readonly from: Entry | undefined;
  readonly to: Entry | undefined;
}

/** A difference that an undo takes back. */
export interface Change extends Difference {
  /** Set within a git folder that was there before and after. With `objects`, `from` is a tree to fill gaps from. */
  readonly git?: { readonly folder: string; readonly role: 'ref' | 'objects' | 'file' };
  /** It did not change, but the undo makes sense only while it is still so. */
  readonly guard?: true;
  /** Bookkeeping, such as a reflog: if it has changed again, it is left as it is. */
  readonly soft?: true;
  /** Somebody else may have made it. */
  readonly unsure?: true;
  /** The commits that the run made on this branch, and that no remote had. */
  readonly commits?: readonly string[];
  /** There is no copy, but it is now at this path. */
  readonly movedTo?: string;
}

/** Files up to this size are always copied. Larger ones are copied when a link would not keep them. */
export const SMALL_FILE_BYTES = 1024 * 1024;

/** Compares the entries themselves, not what a folder holds. */
export function isSame(a: Entry | undefined, b: Entry | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.kind === 'file' && b.kind === 'file') return a.mode === b.mode && hasSameContent(a, b);
  return identityOf(a) === identityOf(b);
}

export function hasSameContent(a: FileEntry, b: FileEntry): boolean {
  if (a.staged && b.staged) return a.staged === b.staged;
  return a.hash && b.hash ? a.hash === b.hash : a.size === b.size && a.mtime === b.mtime;
}

function identityOf(entry: Entry): string {
  if (entry.kind === 'link') return `link ${entry.target}`;
  if (entry.kind === 'ref') return `ref ${entry.value}`;
  return entry.kind === 'folder' ? `folder ${entry.mode}` : entry.kind;
}

export function fileIn(entry: Entry | undefined): FileEntry | undefined {
  return entry?.kind === 'file' ? entry : undefined;
}

export function inodeOf(entry: Entry | undefined): number | undefined {
  return entry && 'ino' in entry ? entry.ino : undefined;
}
