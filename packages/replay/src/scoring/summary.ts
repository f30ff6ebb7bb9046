import type { Colour, Tier } from '@shellgate/protocol';
import type { Comparison } from './baseline.ts';
import type { Cause } from './causes.ts';
import type { ReportRow } from './grade.ts';
import type { Rate } from './rate.ts';

export type Counts = Record<Colour, number>;

export interface ModelTotals {
  calls: number;
  inputTokens: number;
  cachedInputTokens: number;
  outputTokens: number;
  /** Absent when no price is configured. */
  costUsd?: number;
}

export interface Percentiles {
  readonly median: number;
  readonly p99: number;
  readonly max: number;
}

/** What a replay found; `--json` prints it as it is. */
export interface Summary {
  readonly version: 1;
  readonly records: number;
  readonly badRecords: number;
  readonly verdicts: Counts;
  readonly tiers: Record<Tier, number>;
  /** The commands that the static tier left to a model. */
  readonly escalated: number;
  /** Absent when no record has an `expect`. */
  readonly labels?: {
    /** Verdicts by label, such as `YELLOW or RED`. */
    readonly confusion: Record<string, Counts>;
    readonly right: Rate;
    readonly misses: Rate;
    readonly needless: Rate;
    /** The first wrong verdicts of each grade, misses first. */
    readonly wrong: readonly ReportRow[];
  };
  /** Verdicts by the value of each `--by` field. */
  readonly splits: Record<string, Record<string, Counts>>;
  readonly causes: readonly Cause[];
  readonly latencyMs: Percentiles;
  readonly model?: Readonly<ModelTotals> & { readonly name: string; readonly latencyMs: Percentiles };
  readonly baseline?: Comparison;
}

export function totalOf({ GREEN, YELLOW, RED }: Counts): number {
  return GREEN + YELLOW + RED;
}

/** The counts under `key`, which start at zero. */
export function countsAt(table: Map<string, Counts>, key: string): Counts {
  const counts = table.get(key) ?? { GREEN: 0, YELLOW: 0, RED: 0 };
  table.set(key, counts);
  return counts;
}
