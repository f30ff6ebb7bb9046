import { attempt } from '@shellgate/protocol/plain';
import { type Change, fileIn, SMALL_FILE_BYTES } from './entry.ts';
import { type CheckpointSettings, MIB, spareBytes } from './limits.ts';
import { type CheckpointRecord, describeId, isOpen } from './records.ts';
import type { CheckpointStore } from './store.ts';
import { treeOf } from './tree.ts';

const DAY_MS = 86_400_000;
/** A sweep looks at every object, so it waits until there is something to gain. */
const REMOVALS_PER_SWEEP = 50;
const GROWTH_PER_SWEEP = 1 / 8;
/** How many times `keep` may have an only copy. */
const PRECIOUS_SHARE = 10;

export function isExpired(time: number, { keepDays }: CheckpointSettings): boolean {
  return time < Date.now() - keepDays * DAY_MS;
}

/** Keeps one workspace's checkpoints within their number, age and size. Those with an only copy go last. */
export class Retention {
  readonly #store: CheckpointStore;
  readonly #settings: CheckpointSettings;
  /** Starts nearly full, or a service that restarts often would never sweep. */
  #removals = REMOVALS_PER_SWEEP - 1;

  constructor(store: CheckpointStore, settings: CheckpointSettings) {
    this.#store = store;
    this.#settings = settings;
  }

  async enforce(): Promise<void> {
    const { keep, maxTotalMiB } = this.#settings;
    const isShortOfDisk = spareBytes(this.#store.folder, this.#settings) < 0;
    const left = { named: keep, precious: keep * PRECIOUS_SHARE, other: isShortOfDisk ? 1 : keep };
    for (const record of this.#store.records.all().filter((one) => !isOpen(one))) {
      const group = record.kind === 'named' ? 'named' : isPrecious(record) ? 'precious' : 'other';
      if (left[group]-- <= 0 || isExpired(describeId(record.id)?.time ?? 0, this.#settings)) await this.#remove(record);
    }
    const maxBytes = maxTotalMiB * MIB;
    const isDue = this.#removals >= (isShortOfDisk ? 1 : REMOVALS_PER_SWEEP);
    if (isDue || this.#store.objects.grownBy > maxBytes * GROWTH_PER_SWEEP) await this.#sweep(maxBytes);
  }

  /** Removes every checkpoint but those of commands that still run, and says how many went. */
  async purge(): Promise<number> {
    const ended = this.#store.records.all().filter((record) => !isOpen(record));
    for (const record of ended) await this.#remove(record);
    this.#store.startFrom('');
    await this.#sweep(Number.POSITIVE_INFINITY);
    return ended.length;
  }

  async #sweep(maxBytes: number): Promise<void> {
    const { objects, records, held } = this.#store;
    const { reached, overflow } = await this.#mark(maxBytes);
    for (const record of overflow) await this.#remove(record);
    await objects.sweep(overflow.length > 0 ? (await this.#mark(Number.POSITIVE_INFINITY)).reached : reached);
    for (const id of held.ids()) if (!records.get(id)) await held.release(id);
    this.#removals = 0;
  }

  /** What the checkpoints need, and those that no longer fit. The newest always does. */
  async #mark(maxBytes: number): Promise<{ reached: Set<string>; overflow: CheckpointRecord[] }> {
    const { objects, records, latest } = this.#store;
    const all = records.all();
    const rankOf = (record: CheckpointRecord) => (record === all[0] || isOpen(record) ? 0 : isPrecious(record) ? 1 : 2);
    const reached = new Set<string>();
    const overflow: CheckpointRecord[] = [];
    let bytes = await objects.mark([], [latest], reached);
    for (const record of all.toSorted((a, b) => rankOf(a) - rankOf(b))) {
      const { files, trees } = this.#needsOf(record);
      const added = await objects.mark(files, trees, reached);
      // One large checkpoint must not push out the small ones behind it.
      if (rankOf(record) > 0 && bytes + added > maxBytes) overflow.push(record);
      else bytes += added;
    }
    return { reached, overflow };
  }

  #needsOf({ before = '', after = '', changes, steps }: CheckpointRecord): { files: string[]; trees: string[] } {
    const lists = [changes, steps].flatMap((hash) => hash ?? []);
    const all = lists.flatMap((hash) => attempt(() => this.#store.objects.json<Change[]>(hash)) ?? []);
    // What a file became is kept only to be shown in a diff.
    const shown = all.map(({ to }) => fileIn(to)).filter((file) => steps || (file?.size ?? 0) <= SMALL_FILE_BYTES);
    return {
      files: [...lists, ...[...all.map(({ from }) => fileIn(from)), ...shown].flatMap((file) => file?.hash ?? [])],
      trees: [before, after, ...all.filter(({ git }) => git?.role === 'objects').map(({ from }) => treeOf(from))],
    };
  }

  async #remove({ id }: CheckpointRecord): Promise<void> {
    this.#store.records.remove(id);
    await this.#store.held.release(id);
    this.#removals++;
  }
}

/** Format 1 did not say. */
function isPrecious({ precious, kind, version, steps }: CheckpointRecord): boolean {
  return precious === true || kind === 'named' || version === 1 || steps !== undefined;
}
