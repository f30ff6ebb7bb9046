import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { isDatabase, isRebuildable } from '@shellgate/analyzer';
import type { Destruction } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { type GitFolders, repositoryFinder } from '../../git/repository.ts';
import type { RunnerHost } from '../../host.ts';
import { pacer } from '../../pace.ts';
import { listOf } from '../coverage.ts';
import type { SnapshotPair } from '../git/changes.ts';
import { absolute, gitFolderOf } from '../git/places.ts';
import { printable } from '../names.ts';
import { withoutLinks } from '../no-links.ts';
import { destroys, type Reach } from '../reach.ts';
import { isData } from '../scan/data-finder.ts';
import { countRows, databaseOf, isSqlite } from '../sqlite.ts';
import { type Change, type FileEntry, fileIn, hasSameContent, SMALL_FILE_BYTES } from '../store/entry.ts';
import { versionOf } from '../store/held.ts';

const BULK = 2;
const MAX_LISTED = 20;
const PASSING = /\.(log(\.\d+)?|tmp|pid|lock|swp)$|(^|\/)(\.?te?mp|logs?)\//i;

/** Earlier content that is now nowhere in the workspace, nor in git. */
export interface LostContent {
  readonly change: Change;
  /** Deleted, mostly emptied, or set back to what git has, as against edited. */
  readonly isWiped: boolean;
}

export async function lossesAmong(
  changes: readonly Change[],
  span: SnapshotPair,
  host: RunnerHost,
): Promise<LostContent[]> {
  const keyOf = (file: FileEntry) => file.hash ?? versionOf(file);
  const kept = new Set(changes.flatMap(({ to }) => (to?.kind === 'file' ? [keyOf(to), versionOf(to)] : [])));
  const gone = changes.filter(({ path, from, guard, movedTo }) => {
    if (from?.kind !== 'file' || from.size === 0 || guard || movedTo || gitFolderOf(path)) return false;
    return !kept.has(keyOf(from)) && !kept.has(versionOf(from)) && (!isRebuildable(path) || isData(path));
  });
  const inGit = await blobsInGit(gone, span, host);
  return gone.flatMap((change) => {
    const [from, to] = [change.from as FileEntry, fileIn(change.to)];
    return inGit.has(from) ? [] : { change, isWiped: !to || to.size < from.size / 2 || inGit.has(to) };
  });
}

async function blobsInGit(
  changes: readonly Change[],
  { location, before }: SnapshotPair,
  host: RunnerHost,
): Promise<Set<FileEntry>> {
  const breathe = pacer();
  const repositoryOf = repositoryFinder(host.home);
  const asked = new Map<string, { repository: GitFolders; blobs: [string, FileEntry][] }>();
  for (const { path, from, to } of changes) {
    const repository = repositoryOf(absolute(location, path));
    if (!repository) continue;
    const question = asked.get(repository.top) ?? { repository, blobs: [] };
    asked.set(repository.top, question);
    for (const file of [fileIn(from), fileIn(to)]) {
      if (!file?.hash || file.size > SMALL_FILE_BYTES) continue;
      const bytes = readFileSync(before.store.objects.pathOf(file.hash));
      question.blobs.push([createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'), file]);
    }
    await breathe();
  }
  const found = new Set<FileEntry>();
  for (const { repository, blobs } of asked.values()) {
    const names = blobs.map(([id]) => id);
    const present = new Set(names.length > 0 ? await host.tracked.idsOf(repository, names) : []);
    for (const [id, file] of blobs) if (present.has(id)) found.add(file);
  }
  return found;
}

/** What unseen code did that the gate would have asked about. What the command itself names was judged. */
export async function destructionAmong(
  changes: readonly Change[],
  losses: readonly LostContent[],
  span: SnapshotPair,
  reach: Reach,
): Promise<Destruction[]> {
  const isUnnamed = ({ path }: Change) => !destroys(reach, absolute(span.location, path));
  const journals = changes.filter(({ path, guard }) => path.endsWith('-wal') && !guard);
  const candidates = [...losses.map(({ change }) => change), ...journals].filter(isUnnamed);
  const found: Destruction[] = [];
  for (const path of new Set(candidates.map((change) => databaseOf(change.path)))) {
    const fate = await fateOfDatabase(path, span);
    if (fate)
      found.push({ kind: 'database', message: `The database ${printable(path)} ${fate}.`, paths: [printable(path)] });
  }
  const told = new Set(found.flatMap(({ paths }) => paths));
  const wiped = losses
    .filter(({ change, isWiped }) => isWiped && isUnnamed(change) && !PASSING.test(change.path))
    .map(({ change }) => printable(change.path))
    .filter((path) => databaseOf(path) === path && !told.has(path));
  if (wiped.length >= BULK) {
    const message = `${wiped.length} files that git does not have were deleted, emptied or reverted: ${listOf(wiped)}.`;
    found.push({ kind: 'uncommitted', message, paths: wiped.slice(0, MAX_LISTED) });
  }
  for (const { path } of changes.filter(
    (change) => /(^|\/)\.git$/.test(change.path) && !change.to && isUnnamed(change),
  ))
    found.push({
      kind: 'repository',
      message: `The repository ${printable(path)} was removed.`,
      paths: [printable(path)],
    });
  return found.slice(0, MAX_LISTED);
}

async function fateOfDatabase(path: string, { location, before, after }: SnapshotPair): Promise<string | undefined> {
  const [was, is] = [fileIn(before.entry(path)), fileIn(after.entry(path))];
  const copy = was && before.store.contentOf(was);
  if (!was?.size || !(isDatabase(path) || (copy && isSqlite(copy)))) return undefined;
  if (!is) return 'was removed';
  if (is.size === 0) return 'was emptied';
  const log = fileIn(before.entry(`${path}-wal`));
  const earlier = copy && (await rowsIn(copy, log && before.store.contentOf(log)));
  if (!earlier) return is.size < was.size / 2 && !hasSameContent(was, is) ? 'lost most of its content' : undefined;
  const live = absolute(location, path);
  const now = await withoutLinks(live, (file) =>
    after.entry(`${path}-wal`) ? withoutLinks(`${live}-wal`, (wal) => countRows(file, wal)) : countRows(file),
  ).catch(() => undefined);
  if (!now) return 'was overwritten';
  const total = (rows: Map<string, number>) => [...rows.values()].reduce((sum, count) => sum + count, 0);
  const emptied = [...earlier].filter(([name, count]) => count > 0 && !now.get(name)).map(([name]) => name);
  const lost = total(earlier) - total(now);
  if (lost <= 0 || (emptied.length === 0 && lost <= total(earlier) / 2)) return undefined;
  return `lost ${lost} of its ${total(earlier)} rows${emptied.length > 0 ? `, with all of ${listOf(emptied)}` : ''}`;
}

async function rowsIn(database: string, wal: string | undefined): Promise<Map<string, number> | undefined> {
  const files = [database, wal].flatMap((path) => (path ? (attempt(() => openSync(path, 'r')) ?? []) : []));
  try {
    return await countRows(files[0] ?? -1, files[1]).catch(() => undefined);
  } finally {
    for (const file of files) closeSync(file);
  }
}
