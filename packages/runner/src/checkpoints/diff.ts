import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { secretKind, secretsHeld } from '@shellgate/analyzer';
import type { CheckpointDiff, FileDiff } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import type { Redactor } from '@shellgate/text';
import { structuredPatch } from 'diff';
import { pacer } from '../pace.ts';
import { fileChangeOf, filesAmong, summaryOf } from './changes/summary.ts';
import type { Secrecy } from './port.ts';
import { type Change, type Entry, fileIn, SMALL_FILE_BYTES } from './store/entry.ts';
import type { CheckpointStore } from './store/store.ts';

const MAX_FILES = 1000;
const MAX_PATCH_CHARACTERS = 2 * 1024 * 1024;
const MAX_EDITED_LINES = 2000;
const MAX_MS_FOR_A_FILE = 100;

/** What a run changed, line by line. A secret file's content is never in it, under any name. */
export async function diffOf(
  changes: readonly Change[],
  workspace: string,
  store: CheckpointStore,
  { redactor: known, isSecret: isOwnSecret }: Required<Secrecy>,
): Promise<CheckpointDiff> {
  const isSecret = ({ path }: Change) =>
    secretKind(`${workspace}/${path}`) !== undefined || isOwnSecret(`${workspace}/${path}`);
  // A secret that the run removed is no longer among those that the gate knows.
  const valuesIn = ({ path, from, to }: Change) =>
    [from, to].flatMap((entry) =>
      secretsHeld(path, `${contentOf(entry, store) ?? ''}`, true).map(({ value }) => value),
    );
  const redactor = known.with(changes.filter(isSecret).slice(0, MAX_FILES).flatMap(valuesIn));
  const hashesOf = ({ from, to }: Change) =>
    [from, to].flatMap((entry) => (fileIn(entry)?.size ? (fileIn(entry)?.hash ?? []) : []));
  const secrets = new Set(changes.filter(isSecret).flatMap(hashesOf));
  const [files, breathe] = [[] as FileDiff[], pacer()];
  let room = MAX_PATCH_CHARACTERS;
  for (const change of filesAmong(changes).slice(0, MAX_FILES)) {
    const isHidden = isSecret(change) || hashesOf(change).some((hash) => secrets.has(hash));
    const shown: Shown = isHidden
      ? { omitted: 'secret' }
      : room < 0
        ? { omitted: 'too large' }
        : patchOf(change, store, redactor);
    room -= shown.patch?.length ?? 0;
    files.push({ ...fileChangeOf(change), ...shown });
    await breathe();
  }
  const { git, total } = summaryOf(changes);
  return { files, git, total };
}

type Shown = Pick<FileDiff, 'patch' | 'omitted'>;

function patchOf({ from, to }: Change, store: CheckpointStore, redactor: Redactor): Shown {
  const [before, after] = [contentOf(from, store), contentOf(to, store)];
  if (!before || !after) return { omitted: 'too large' };
  if ([before, after].some((bytes) => bytes.includes(0) || !isUtf8(bytes))) return { omitted: 'binary' };
  // Whole files are redacted, as a hunk could begin in the middle of a key.
  const [old, fresh] = [redactor.redact(before.toString()), redactor.redact(after.toString())];
  const patch = structuredPatch('', '', old, fresh, '', '', {
    context: 3,
    maxEditLength: old && fresh ? MAX_EDITED_LINES : undefined,
    timeout: MAX_MS_FOR_A_FILE,
  });
  const hunks = patch?.hunks.map(
    ({ oldStart, oldLines, newStart, newLines, lines }) =>
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${lines.join('\n')}\n`,
  );
  return hunks ? { patch: hunks.join('') } : { omitted: 'too large' };
}

function contentOf(entry: Entry | undefined, store: CheckpointStore): Buffer | undefined {
  if (entry?.kind === 'link') return Buffer.from(`link to ${entry.target}\n`);
  if (entry?.kind !== 'file') return Buffer.alloc(0);
  const path = entry.size <= SMALL_FILE_BYTES && store.contentOf(entry);
  const bytes = path ? attempt(() => readFileSync(path)) : undefined;
  return bytes && bytes.length <= SMALL_FILE_BYTES ? bytes : undefined;
}
