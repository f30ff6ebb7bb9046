import type { Summary } from './summary.ts';

/** A number of records, or a share of them. */
export interface Limit {
  readonly value: number;
  readonly unit: 'count' | 'percent';
}

export interface Thresholds {
  readonly minGreen?: Limit;
  readonly maxMisses?: Limit;
  readonly maxNeedless?: Limit;
  readonly maxLoosened?: Limit;
}

export interface ThresholdCheck {
  readonly name: string;
  readonly passed: boolean;
  readonly found: string;
}

type Measure = { readonly count: number; readonly of: number } | undefined;

/** Every `expect` must be met, unless a limit on misses or needless interruptions says how many may not be. */
export function checkThresholds(
  { labels, baseline, verdicts, records }: Summary,
  thresholds: Thresholds,
): ThresholdCheck[] {
  const { minGreen, maxMisses, maxNeedless, maxLoosened } = thresholds;
  const none = { value: 0, unit: 'count' } as const;
  const checks: ThresholdCheck[] = [];
  if (maxMisses || maxNeedless) {
    checks.push(check('at most', maxMisses ?? none, 'misses', labels?.misses));
    if (maxNeedless) checks.push(check('at most', maxNeedless, 'needless interruptions', labels?.needless));
  } else if (labels) {
    const { count, of } = labels.right;
    checks.push({ name: 'every expectation is met', passed: count === of, found: `${count} of ${of}` });
  }
  if (minGreen) checks.push(check('at least', minGreen, 'GREEN', { count: verdicts.GREEN, of: records }));
  if (maxLoosened) {
    const loosened = baseline?.compared ? { count: baseline.loosened.length, of: baseline.compared } : undefined;
    checks.push(check('at most', maxLoosened, 'loosened', loosened));
  }
  return checks;
}

function check(bound: 'at least' | 'at most', { value, unit }: Limit, what: string, measure: Measure): ThresholdCheck {
  const name = `${bound} ${value}${unit === 'percent' ? '%' : ''} ${what}`;
  // A threshold that measures nothing must not look like one that was met.
  if (!measure) return { name, passed: false, found: 'nothing to measure' };
  const excess = unit === 'percent' ? measure.count * 100 - value * measure.of : measure.count - value;
  return { name, passed: bound === 'at most' ? excess <= 0 : excess >= 0, found: `${measure.count} of ${measure.of}` };
}
