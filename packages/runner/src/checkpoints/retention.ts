import type { ExecutionSettings } from '@shellgate/protocol';
import type { Objects } from './objects.ts';
import { describeId, type Records } from './records.ts';

export const MIB = 1024 * 1024;
const DAY_MS = 86_400_000;
/** A sweep looks at every object, so it waits until there is something to gain. */
const REMOVALS_PER_SWEEP = 50;
const GROWTH_PER_SWEEP = 1 / 8;

type Settings = ExecutionSettings['checkpoints'];

export function isExpired(id: string, { keepDays }: Settings): boolean {
  return (describeId(id)?.time ?? 0) < Date.now() - keepDays * DAY_MS;
}

/** Keeps one workspace's checkpoints within their number, age and size. The oldest go first. */
export class Retention {
  /** Checkpoints whose command still runs. */
  readonly inUse = new Set<string>();
  readonly #records: Records;
  readonly #objects: Objects;
  readonly #settings: Settings;
  /** Starts nearly full, or a service that restarts often would never sweep. */
  #removals = REMOVALS_PER_SWEEP - 1;

  constructor(records: Records, objects: Objects, settings: Settings) {
    this.#records = records;
    this.#objects = objects;
    this.#settings = settings;
  }

  async enforce(): Promise<void> {
    const seen = { named: 0, automatic: 0 };
    for (const id of this.#records.ids()) {
      const place = ++seen[describeId(id)?.named ? 'named' : 'automatic'];
      if (place > this.#settings.keep || isExpired(id, this.#settings)) this.#remove(id);
    }
    const maxBytes = this.#settings.maxTotalMiB * MIB;
    if (this.#removals >= REMOVALS_PER_SWEEP || this.#objects.grownBy > maxBytes * GROWTH_PER_SWEEP)
      await this.#sweep(maxBytes);
  }

  async #sweep(maxBytes: number): Promise<void> {
    const { reached, overflow } = await this.#mark(maxBytes);
    for (const id of overflow) this.#remove(id);
    const isOver = overflow.length > 0;
    await this.#objects.sweep(isOver ? (await this.#mark(maxBytes)).reached : reached, isOver);
    this.#removals = 0;
  }

  /** What the checkpoints need, and those that no longer fit. The newest always does. */
  async #mark(maxBytes: number): Promise<{ reached: Set<string>; overflow: string[] }> {
    const reached = new Set<string>();
    const overflow: string[] = [];
    let bytes = 0;
    for (const [age, { id, before, after = before }] of this.#records.all().entries()) {
      bytes += (await this.#objects.mark(before, reached)) + (await this.#objects.mark(after, reached));
      if (age > 0 && bytes > maxBytes) overflow.push(id);
    }
    return { reached, overflow };
  }

  #remove(id: string): void {
    if (this.inUse.has(id)) return;
    this.#records.remove(id);
    this.#removals++;
  }
}
