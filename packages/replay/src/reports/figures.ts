import type { Rate } from '../scoring/rate.ts';
import type { Percentiles, Summary } from '../scoring/summary.ts';

export function number(value: number): string {
  return value.toLocaleString('en-US');
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Only none reads as 0.0%, and only all as 100.0%. */
export function percent(count: number, of = 1): string {
  const share = of === 0 ? 0 : (100 * count) / of;
  if (share > 1e-9 && share < 0.05) return '<0.1%';
  return share >= 99.95 && share < 100 - 1e-9 ? '>99.9%' : `${share.toFixed(1)}%`;
}

/** The figures that every report gives in words, by name. */
export function figuresOf({ records, tiers, escalated, labels, latencyMs, model }: Summary): [string, string][] {
  const tierShares = Object.entries(tiers).filter(([, count]) => count > 0);
  const figures = {
    Tiers: tierShares.map(([tier, count]) => `${tier} ${percent(count, records)}`).join(', '),
    Escalated: `${number(escalated)} (${percent(escalated, records)})${model ? '' : '; no model was asked'}`,
    Latency: times(latencyMs),
    ...(labels && {
      Right: withInterval(labels.right),
      Misses: withInterval(labels.misses),
      'Needless stops': withInterval(labels.needless),
    }),
    ...(model && {
      Model: `${model.name}, ${counted(model.calls, 'call')}; ${times(model.latencyMs)}`,
      Tokens: `${number(model.inputTokens)} in (${number(model.cachedInputTokens)} cached), ${number(model.outputTokens)} out`,
      Cost:
        model.costUsd === undefined
          ? 'not known: set llm.prices'
          : `$${model.costUsd.toFixed(4)}, or $${((1000 * model.costUsd) / records).toFixed(4)} for 1,000 commands`,
    }),
  };
  return Object.entries(figures);
}

function withInterval({ count, of, share, interval: [low, high] }: Rate): string {
  if (of === 0) return 'no record has such a label';
  return `${number(count)} of ${number(of)}, ${percent(share)} (95% interval ${percent(low)} to ${percent(high)})`;
}

function times({ median, p99 }: Percentiles): string {
  return `median ${duration(median)}, p99 ${duration(p99)}`;
}

function duration(ms: number): string {
  if (ms < 1) return `${Math.round(ms * 1000)} µs`;
  return ms < 1000 ? `${ms.toFixed(1)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
