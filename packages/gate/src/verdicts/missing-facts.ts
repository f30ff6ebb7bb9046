import { type EvaluateRequest, GateError } from '@shellgate/protocol';
import { type Actor, workspacesOf } from '../callers/actor.ts';
import type { Resources } from '../resources.ts';
import { mapInTurns } from '../support/in-turns.ts';

/**
 * Refuses a call that would be judged better with facts that its caller can gather. No verdict is given, so nothing is
 * recorded, no model is asked and nobody is paged.
 */
export async function demandFacts(
  resources: Resources,
  actor: Actor,
  requests: readonly EvaluateRequest[],
): Promise<void> {
  const { evaluator } = resources.judging();
  const options = { profile: actor.profile, workspaces: actor.workspaces && workspacesOf(actor, resources.settings) };
  const missing = await mapInTurns(
    requests,
    async (request) => (await evaluator.missingFacts(request, options)) ?? null,
  );
  if (missing.some(Boolean))
    throw new GateError('facts-needed', 'Send the request again with the facts that `missing` names', { missing });
}
