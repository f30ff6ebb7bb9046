// An application that asks its own user before it submits a command previews it first. The approval is then bound to
// what was judged when the user was asked.
import { GateError, type PreviewRequest, type Verdict } from '@shellgate/protocol';
import type { Actor } from '../callers/actor.ts';
import type { Resources } from '../resources.ts';
import { keys } from '../storage/keys.ts';
import { assess } from '../verdicts/assess.ts';
import { bindingOf } from './binding.ts';
import { executionOn } from './clearance.ts';
import { historyLifetimeMs } from './consequences.ts';
import type { OpenRecord } from './record.ts';

/** Judges a command as for a run, and keeps what a YELLOW verdict rested on. */
export async function preview(resources: Resources, actor: Actor, request: PreviewRequest): Promise<Verdict> {
  const assessment = await assess(resources, actor, request, 'evaluate', executionOn(await resources.runner()));
  if (assessment.verdict.verdict !== 'YELLOW') return assessment.verdict;
  const { job, scripts, inputs, destinations, unseenCode, concerns } = bindingOf(assessment);
  const value = JSON.stringify({ cwd: job.cwd, scripts, inputs, destinations, unseenCode, concerns });
  // The first one stays, because the user may still be looking at that question.
  const key = keys.preview(actor.name, request.previewKey, request.command);
  await resources.store.commit([{ key, expected: null, value, lifetimeMs: historyLifetimeMs(resources.settings) }]);
  return assessment.verdict;
}

/** A waiting record that goes stale, like any other, if its command is worse than at its preview. */
export async function boundToPreview({ store }: Resources, record: OpenRecord): Promise<OpenRecord> {
  const { binding, approval } = record;
  const { previewKey, command } = binding.request;
  if (previewKey === undefined) return record;
  const text = await store.get(keys.preview(approval.caller, previewKey, command));
  if (text === undefined)
    throw new GateError('conflict', 'Nothing is known of what the user agreed to. Send the command again', {
      field: 'previewKey',
    });
  const { cwd, destinations, ...judged } = JSON.parse(text);
  return { ...record, binding: { ...binding, ...judged, destinations, job: { ...binding.job, cwd } } };
}
