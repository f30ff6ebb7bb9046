import { type Containment, GateError, type SandboxStatus } from '@shellgate/protocol';
import type { Runner } from '@shellgate/runner';
import type { Redactor } from '@shellgate/text';
import type { EvaluateOptions } from '../evaluation/port.ts';
import type { Resources } from '../resources.ts';
import { sessionState } from '../workspaces/ownership.ts';
import { changeForTheWorse, jobOf } from './binding.ts';
import type { OpenRecord } from './record.ts';

export type Clearance =
  { readonly policyVersion: string; readonly redactor: Redactor } | { readonly staleBecause: string };

const CONTAINMENT: Readonly<Record<SandboxStatus['kind'], Containment>> = {
  bubblewrap: 'contained',
  seatbelt: 'contained',
  none: 'unconfined',
  off: 'delegated',
};

/** How to judge a command that this runner would run, or without one, a command that its caller runs. */
export function executionOn(runner: Runner | undefined): EvaluateOptions {
  return { runsHere: runner !== undefined, containment: runner && CONTAINMENT[runner.sandbox.kind] };
}

/** Judges a command again, just before it runs. Without a runner, its caller will run it. */
export async function clear(
  resources: Resources,
  { approval, binding }: OpenRecord,
  runner?: Runner,
): Promise<Clearance> {
  const stale = (cause: string, { redact } = resources.redactor) => ({ staleBecause: redact(cause) });
  if (approval.runs === 'confined' && !runner?.preview(jobOf(binding)).confined) {
    return stale('it would now run outside the sandbox');
  }
  try {
    const options = { ...binding.options, ...executionOn(runner), staticOnly: true };
    const session = sessionState(resources, binding.job.sessionKey, options);
    const fresh = await resources.judging().evaluator.evaluate(binding.request, { ...options, session });
    const change = changeForTheWorse(binding, fresh);
    return change ? stale(change, fresh.redactor) : { policyVersion: fresh.policyVersion, redactor: fresh.redactor };
  } catch (error) {
    if (!(error instanceof GateError) || error.kind === 'unavailable') throw error;
    return stale(`it can no longer be judged (${error.message})`);
  }
}
