import type { Backlog, Gate } from '@shellgate/gate';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

const MAX_CALLERS = 100;
/** No token can have this name. */
const OTHER_CALLERS = '(other)';

/** Labels come from closed sets, from settings or from the names of tokens, so their number stays small. */
export function createMetrics(gate: Gate): Registry {
  const registry = new Registry();
  const counter = (name: string, help: string, labelNames: string[]) =>
    new Counter({ name: `shellgate_${name}_total`, help, labelNames, registers: [registry] });
  const seconds = (name: string, help: string, labelNames: string[], buckets: number[]) =>
    new Histogram({ name: `shellgate_${name}_duration_seconds`, help, labelNames, buckets, registers: [registry] });

  const verdicts = counter('verdicts', 'Verdicts given', ['verdict', 'tier']);
  const verdictTime = seconds('verdict', 'Time to a verdict', [], [0.0001, 0.001, 0.01, 0.1, 1, 10]);
  const byCode = counter('verdicts_by_code', 'Verdicts given, by caller and code', ['caller', 'code', 'verdict']);
  const waitTime = seconds(
    'approval_wait',
    'Time that requests waited for a person',
    ['outcome'],
    [1, 5, 15, 60, 300, 900, 3600],
  );
  const executions = counter('executions', 'Executions that reached each status', ['status']);
  const runTime = seconds('run', 'Time that commands ran', ['outcome'], [0.01, 0.1, 1, 10, 60, 600]);
  const tokens = counter('model_tokens', 'Tokens used by the model', ['model', 'kind']);
  const cost = counter('model_cost_usd', 'Cost of the model, where a price is configured', ['model']);
  const modelTime = seconds('model', 'Time to an answer from the model', ['model'], [0.1, 0.25, 0.5, 1, 2.5, 5, 10]);
  const warnings = counter('warnings', 'Warnings written to the log', []);
  const gauge = (name: string, help: string, read: (backlog: Backlog) => number) =>
    new Gauge({
      name: `shellgate_${name}`,
      help,
      registers: [registry],
      async collect() {
        this.set(read(await gate.backlog()));
      },
    });
  gauge(
    'approvals_pending',
    'Requests that wait for a person',
    ({ waitingSince }) => waitingSince?.length ?? Number.NaN,
  );
  gauge('approvals_oldest_pending_seconds', 'How long the oldest of them has waited', ageOfOldest);
  gauge('runs_queued', 'Allowed commands that wait for their turn', ({ queuedRuns }) => queuedRuns);
  collectDefaultMetrics({ register: registry });

  const callers = new Set<string>();
  gate.on('verdict', ({ verdict, tier, code }, { caller, durationMs, usage }) => {
    if (callers.size < MAX_CALLERS) callers.add(caller);
    byCode.inc({ caller: callers.has(caller) ? caller : OTHER_CALLERS, code, verdict });
    verdicts.inc({ verdict, tier });
    verdictTime.observe(durationMs / 1000);
    if (!usage) return;
    const { model } = usage;
    tokens.inc({ model, kind: 'input' }, usage.inputTokens);
    tokens.inc({ model, kind: 'cached_input' }, usage.cachedInputTokens);
    tokens.inc({ model, kind: 'output' }, usage.outputTokens);
    if (usage.costUsd !== undefined) cost.inc({ model }, usage.costUsd);
    modelTime.observe({ model }, usage.latencyMs / 1000);
  });
  gate.on('execution', ({ status, result }) => {
    executions.inc({ status });
    if (result) runTime.observe({ outcome: result.outcome }, result.durationMs / 1000);
  });
  gate.on('settled', ({ outcome, waitedMs }) => waitTime.observe({ outcome }, waitedMs / 1000));
  gate.on('warning', () => warnings.inc());
  return registry;
}

function ageOfOldest({ waitingSince }: Backlog): number {
  return waitingSince?.reduce((most, at) => Math.max(most, (Date.now() - Date.parse(at)) / 1000), 0) ?? Number.NaN;
}
