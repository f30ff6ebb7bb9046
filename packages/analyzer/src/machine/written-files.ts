import { isPattern, overlaps } from '../paths/glob.ts';
import { baseName, isWithin, parentOf } from '../paths/path.ts';
import { concat, type Stream, UNKNOWN_TEXT } from '../words/stream.ts';
import { mergeTaint, type Taint } from '../words/taint.ts';
import { showMarkers } from '../words/word.ts';
import { ANY_DESCRIPTOR } from './descriptors.ts';

/** Past this many of a kind, they are no longer told apart: that errs on the strict side, and keeps time linear. */
const MOST_TOLD_APART = 64;

/** What the command has done to files so far. A write may be skipped at run time, so every version is kept. */
export class WrittenFiles {
  /** Rises whenever something new is learnt, so that a loop knows to look again. */
  revision = 0;
  /** Folders that are certainly new: `mkdir` made them earlier in the same `&&` chain. */
  readonly fresh: string[] = [];
  /** Folders that are certainly there: they were made on the way here, and nothing has been deleted since. */
  readonly present: string[] = [];
  /** After a delete, what Facts say exists may be gone. */
  hasDeleted = false;
  /** Names that a glob could turn into an option. */
  readonly namedLikeOptions = new Set<string>();
  private allTaints: Taint | undefined;
  private readonly versions = new Map<string, Stream[]>();
  private readonly taints = new Map<string, Taint>();
  private readonly links = new Map<string, string>();
  private readonly pipes = new Map<string, Stream>();
  private readonly spellings = new Map<string, string>();
  private readonly folders = new Set<string>();
  private readonly edited = new Set<string>();

  /** Without `content`, a program has changed the file in its own way. */
  write(path: string, content: Stream | undefined, append: boolean): void {
    const versions = this.versions.get(path) ?? [];
    this.versions.set(path, versions);
    this.spellings.set(path.toLowerCase(), path);
    if (baseName(path).startsWith('-')) this.namedLikeOptions.add(baseName(path));
    if (!content) this.edited.add(path);
    if (versions.length >= MOST_TOLD_APART) versions[MOST_TOLD_APART] = UNKNOWN_TEXT;
    if (versions.length > MOST_TOLD_APART) return;
    if (!content || versions.some(({ text, file }) => text === content.text && file === content.file && !append))
      return;
    const last = append ? versions.pop() : undefined;
    versions.push(last ? concat(last, content) : content);
    if (!last) this.revision++;
  }

  taint(path: string, taint: Taint): void {
    if (!this.taints.has(path)) this.revision++;
    this.allTaints = mergeTaint(this.allTaints, taint);
    this.taints.set(path, { ...taint, ...this.taints.get(path) });
  }

  link(path: string, target: string): void {
    if (!this.links.has(path)) this.revision++;
    this.links.set(path, target);
  }

  /** The pipe behind a process substitution. */
  pipe(path: string, content: Stream): void {
    this.pipes.set(path, content);
    if (content.taint) this.taint(showMarkers(path), content.taint);
  }

  /** A descriptor is kept like a file, with all that was ever opened on it or sent to it. */
  connect(descriptor: string, content: Stream): void {
    for (const path of new Set([descriptor, ANY_DESCRIPTOR])) {
      this.write(path, content, false);
      if (content.taint) this.taint(showMarkers(path), content.taint);
    }
  }

  pipeAt(path: string): Stream | undefined {
    return this.pipes.get(path);
  }

  delete(): void {
    this.hasDeleted = true;
    this.present.length = 0;
  }

  makeFolder(path: string): void {
    this.present.push(path);
    this.folders.add(path);
  }

  typeOf(path: string): 'file' | 'directory' | undefined {
    if (this.folders.has(path)) return 'directory';
    return this.versions.has(path) ? 'file' : undefined;
  }

  paths(): string[] {
    return [...this.versions.keys()];
  }

  versionsOf(path: string): readonly Stream[] | undefined {
    return this.versions.get(path);
  }

  /** A program has changed it in its own way, so its versions are not all that it may hold. */
  wasEdited(path: string): boolean {
    return this.edited.has(path);
  }

  /** The path as it was spelt when it was written, for systems on which letter case makes no difference. */
  spelling(path: string): string {
    return this.spellings.size === 0 ? path : (this.spellings.get(path.toLowerCase()) ?? path);
  }

  isFresh(path: string): boolean {
    return this.fresh.slice(-MOST_TOLD_APART).some((folder) => isWithin(path, folder));
  }

  /** Of the file, of what lies below it, or of what the pattern matches. */
  taintOf(path: string): Taint | undefined {
    if (this.taints.size > MOST_TOLD_APART) return this.allTaints;
    let found: Taint | undefined;
    for (const [tainted, taint] of this.taints) {
      const related = isPattern(path) ? overlaps(path, tainted) : isWithin(tainted, path) || isWithin(path, tainted);
      if (related) found = mergeTaint(found, taint);
    }
    return found;
  }

  /** The path with the links that this command made followed. */
  throughLinks(path: string, hopsLeft = 16): string {
    if (this.links.size === 0 || hopsLeft === 0) return path;
    for (let head = path; head !== parentOf(head); head = parentOf(head)) {
      const target = this.links.get(head);
      if (target !== undefined) return this.throughLinks(target + path.slice(head.length), hopsLeft - 1);
    }
    return path;
  }
}
