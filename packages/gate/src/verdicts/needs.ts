import type { ExecuteRequest, Verdict } from '@shellgate/protocol';
import { reservedPorts } from '../config/reserved-ports.ts';
import type { Evaluation } from '../evaluation/port.ts';
import type { Resources } from '../resources.ts';
import type { GrantSeeker } from '../standing/grants.ts';
import { coverTask, grantsForTask, type TaskGrant } from '../standing/task-grants.ts';
import { withNeedsOf } from '../standing/tasks.ts';

export function refusalOfPorts({ settings }: Resources, { needs }: ExecuteRequest): Partial<Verdict> | undefined {
  const port = needs?.ports?.find((one) => reservedPorts(settings).includes(one));
  if (port === undefined) return undefined;
  const reason = `Port ${port} belongs to the gate, its store or its model, and cannot be granted.`;
  return {
    verdict: 'RED',
    code: 'gate.tamper',
    reason,
    suggestion: 'Run the service that the task needs on another port.',
  };
}

export interface WithTaskGrants {
  readonly request: ExecuteRequest;
  readonly evaluation: Evaluation;
  readonly grants: readonly TaskGrant[];
}

/** Adds to a task the secrets and ports that it was granted for good, unless a person would still have to be asked. */
export async function withTaskGrants(
  resources: Resources,
  asker: GrantSeeker,
  { request: asked, evaluation: first }: Omit<WithTaskGrants, 'grants'>,
  evaluate: (request: ExecuteRequest) => Promise<Evaluation>,
): Promise<WithTaskGrants | undefined> {
  const grants = first.verdict.verdict === 'RED' ? [] : await grantsForTask(resources, asker, first);
  if (grants.length === 0) return undefined;
  const request = {
    ...asked,
    needs: withNeedsOf(
      grants.map(({ task }) => task),
      asked.needs,
    ),
  };
  const evaluation = await evaluate(request);
  const isCovered = evaluation.verdict.verdict === 'YELLOW' && coverTask(grants, evaluation);
  return isCovered && !refusalOfPorts(resources, request) ? { request, evaluation, grants } : undefined;
}
