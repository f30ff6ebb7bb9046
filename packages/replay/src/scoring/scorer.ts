import { createHistogram, type RecordableHistogram } from 'node:perf_hooks';
import type { ModelUsage } from '@shellgate/protocol';
import { isObject } from '../input/entry.ts';
import type { Result } from '../replay.ts';
import { type Baseline, compareWith, type Earlier } from './baseline.ts';
import { Causes } from './causes.ts';
import { type RedactText, shortened } from './grade.ts';
import { scoreLabels } from './labels.ts';
import { type Counts, countsAt, type ModelTotals, type Percentiles, type Summary, totalOf } from './summary.ts';

export interface ScorerOptions {
  readonly redact: RedactText;
  /** How many causes to list. */
  readonly top: number;
  /** Fields to split the verdicts by, such as `context.os`. */
  readonly by?: readonly string[];
  readonly model?: string;
  readonly baseline?: Baseline;
}

/** Where a result was counted, so that a report can list the commands behind each figure. */
export interface Tally {
  /** One for each finding. */
  readonly causes: readonly string[];
  readonly splits: readonly (readonly [field: string, value: string])[];
  /** Its verdict in the baseline: null when it is not there, and absent with no baseline. */
  readonly before?: Earlier | null;
}

export interface Scorer {
  add(result: Result): Tally;
  summary(badRecords: number): Summary;
}

const MAX_SPLIT_VALUES = 1000;

/** Sums results up as they come, without keeping them. */
export function createScorer({ redact, top, by = [], model, baseline }: ScorerOptions): Scorer {
  const verdicts = { GREEN: 0, YELLOW: 0, RED: 0 };
  const tiers = { static: 0, llm: 0, cache: 0, fallback: 0 };
  const spent: ModelTotals = { calls: 0, inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 };
  const [latency, modelLatency] = [createHistogram(), createHistogram()];
  const splits = by.map((field) => ({ field, path: field.split('.'), table: new Map<string, Counts>() }));
  const labels = scoreLabels(redact);
  const causes = new Causes(redact);
  const comparison = baseline && compareWith(baseline, redact);
  let escalated = 0;

  function addUsage(usage: ModelUsage): void {
    spent.calls++;
    spent.inputTokens += usage.inputTokens;
    spent.cachedInputTokens += usage.cachedInputTokens;
    spent.outputTokens += usage.outputTokens;
    if (usage.costUsd !== undefined) spent.costUsd = (spent.costUsd ?? 0) + usage.costUsd;
    recordMs(modelLatency, usage.latencyMs);
  }

  const largestFirst = (table: Map<string, Counts>) =>
    Object.fromEntries([...table].sort(([, a], [, b]) => totalOf(b) - totalOf(a)));

  return {
    add(result) {
      const { verdict, outcome, usage } = result.judged;
      verdicts[verdict.verdict]++;
      tiers[verdict.tier]++;
      if (outcome === 'escalate') escalated++;
      if (usage) addUsage(usage);
      recordMs(latency, result.elapsedMs);
      const values = splits.map(({ field, path, table }) => {
        const own = shortened(redact(valueAt(path, result)));
        const value = table.has(own) || table.size < MAX_SPLIT_VALUES ? own : '(others)';
        countsAt(table, value)[verdict.verdict]++;
        return [field, value] as const;
      });
      labels.add(result);
      return { causes: causes.add(result), splits: values, before: comparison?.add(result) };
    },
    summary: (badRecords) => ({
      version: 1,
      records: totalOf(verdicts),
      badRecords,
      verdicts,
      tiers,
      escalated,
      labels: labels.result(),
      splits: Object.fromEntries(splits.map(({ field, table }) => [field, largestFirst(table)])),
      causes: causes.top(top),
      latencyMs: percentiles(latency),
      model: model === undefined ? undefined : { name: model, ...spent, latencyMs: percentiles(modelLatency) },
      baseline: comparison?.result(),
    }),
  };
}

/** A field of the record, or one of the few that replay adds. */
function valueAt(path: readonly string[], { record, file, judged: { verdict } }: Result): string {
  const fields: unknown = { file, ...record, code: verdict.code, tier: verdict.tier };
  const value = path.reduce((inner, name) => (isObject(inner) ? inner[name] : undefined), fields) ?? '(none)';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function recordMs(histogram: RecordableHistogram, ms: number): void {
  histogram.record(Math.max(1, Math.round(ms * 1000)));
}

function percentiles(histogram: RecordableHistogram): Percentiles {
  return { median: histogram.percentile(50) / 1000, p99: histogram.percentile(99) / 1000, max: histogram.max / 1000 };
}
