import type { Gate } from '@shellgate/gate';
import { Counter, collectDefaultMetrics, Histogram, Registry } from 'prom-client';

/** Labels come from closed sets or from settings, never from a request, so their number stays small. */
export function createMetrics(gate: Gate): Registry {
  const registry = new Registry();
  const counter = (name: string, help: string, labelNames: string[]) =>
    new Counter({ name: `shellgate_${name}_total`, help, labelNames, registers: [registry] });
  const seconds = (name: string, help: string, labelNames: string[], buckets: number[]) =>
    new Histogram({ name: `shellgate_${name}_duration_seconds`, help, labelNames, buckets, registers: [registry] });

  const verdicts = counter('verdicts', 'Verdicts given', ['verdict', 'tier']);
  const verdictTime = seconds('verdict', 'Time to a verdict', [], [0.0001, 0.001, 0.01, 0.1, 1, 10]);
  const executions = counter('executions', 'Executions that reached each status', ['status']);
  const runTime = seconds('run', 'Time that commands ran', ['outcome'], [0.01, 0.1, 1, 10, 60, 600]);
  const tokens = counter('model_tokens', 'Tokens used by the model', ['model', 'kind']);
  const cost = counter('model_cost_usd', 'Cost of the model, where a price is configured', ['model']);
  const modelTime = seconds('model', 'Time to an answer from the model', ['model'], [0.1, 0.25, 0.5, 1, 2.5, 5, 10]);
  const warnings = counter('warnings', 'Warnings written to the log', []);
  collectDefaultMetrics({ register: registry });

  gate.on('verdict', ({ verdict, tier }, { durationMs, usage }) => {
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
  gate.on('warning', () => warnings.inc());
  return registry;
}
