import { GateError } from '@shellgate/protocol';
import type { Runner } from '@shellgate/runner';
import type { EvaluateOptions } from '../evaluation/port.ts';
import type { Resources } from '../resources.ts';
import { awareOf } from '../verdicts/request-secrets.ts';
import { changeForTheWorse, jobOf } from './binding.ts';
import type { OpenRecord } from './record.ts';

export type Clearance = { readonly policyVersion: string } | { readonly staleBecause: string };

export function executionOn({ sandbox }: Runner): EvaluateOptions['execution'] {
  return { contained: sandbox.kind !== 'none' };
}

/** Judges a command again, just before it runs. Without a runner, its caller will run it. */
export async function clear(
  resources: Resources,
  { approval, binding }: OpenRecord,
  runner?: Runner,
): Promise<Clearance> {
  const stale = (cause: string) => ({ staleBecause: awareOf(binding.request, resources.redactor).redact(cause) });
  if (approval.runs === 'confined' && !runner?.preview(jobOf(binding)).confined) {
    return stale('it would now run outside the sandbox');
  }
  try {
    const options = { ...binding.options, execution: runner && executionOn(runner), staticOnly: true };
    const fresh = await resources.judging().evaluator.evaluate(binding.request, options);
    const change = changeForTheWorse(binding, fresh);
    return change ? stale(change) : { policyVersion: fresh.policyVersion };
  } catch (error) {
    if (!(error instanceof GateError) || error.kind === 'unavailable') throw error;
    return stale(`it can no longer be judged (${error.message})`);
  }
}
