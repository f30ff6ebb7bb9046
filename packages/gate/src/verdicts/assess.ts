import { approversOf, type ExecuteRequest, type Grant, type Verdict } from '@shellgate/protocol';
import { type VerdictSource, verdictEntry } from '../audit/verdict-entry.ts';
import { type Actor, sessionKeyOf, workspacesOf } from '../callers/actor.ts';
import type { EvaluateOptions, Evaluation, Evaluator } from '../evaluation/port.ts';
import type { Resources } from '../resources.ts';
import { barTo } from '../standing/bars.ts';
import { permitsFor } from '../standing/grant-scope.ts';
import { grantsCovering } from '../standing/grants.ts';
import { sessionState } from '../workspaces/ownership.ts';
import { refusalOfPorts, withTaskGrants } from './needs.ts';
import { redactedVerdict } from './redaction.ts';

export interface AssessedRequest {
  /** As it was judged, with the session's folder and variables. It may hold secrets, as may `evaluation`. */
  readonly request: ExecuteRequest;
  readonly options: EvaluateOptions;
  readonly evaluation: Evaluation;
  /** Redacted. */
  readonly verdict: Verdict;
  readonly sessionKey: string | undefined;
}

export const GRANTED = 'grant.allowed';
const NO_COMMON_APPROVER: Partial<Verdict> = {
  verdict: 'RED',
  code: 'policy.deny',
  reason: 'Several rules name who must approve this command, and nobody is named by all of them.',
  suggestion: 'Send its parts as separate commands.',
};

/** Judges a command for one caller, in the light of its session and its grants, and records the verdict. */
export async function assess(
  resources: Resources,
  actor: Actor,
  asked: ExecuteRequest,
  via: VerdictSource['via'],
  execution?: EvaluateOptions,
  evaluate?: Evaluator['evaluate'],
): Promise<AssessedRequest> {
  const startedAt = performance.now();
  const { audit, events } = resources;
  const { evaluator, judge } = resources.judging();
  const sessionKey = asked.sessionId === undefined ? undefined : sessionKeyOf(actor.name, asked.sessionId);
  // A hook's host keeps the folder and the variables itself.
  let request = via === 'hook' ? asked : inSession(resources, asked, sessionKey);
  const workspaces = actor.workspaces && workspacesOf(actor, resources.settings);
  const options = { caller: actor.name, profile: actor.profile, workspaces, sessionKey, ...execution };
  const session = sessionState(resources, sessionKey, options);
  let evaluation = await (evaluate ?? evaluator.evaluate)(request, session ? { ...options, session } : options);

  const latest = via !== 'evaluate';
  const refusal = refusalOfPorts(resources, request);
  if (refusal) evaluation = overruled(evaluation, refusal);
  if (options.containment === 'contained' && evaluation.verdict.unseenCode) {
    const again = (next: ExecuteRequest) => (evaluate ?? evaluator.evaluate)(next, { ...options, session });
    const task = await withTaskGrants(resources, { caller: actor.name, latest }, { request, evaluation }, again);
    if (task)
      [request, evaluation] = [
        task.request,
        granted(
          task.evaluation,
          task.grants.map(({ grant }) => grant),
        ),
      ];
  }
  if (sessionKey !== undefined && evaluation.verdict.verdict !== 'RED') {
    const bar = await barTo(resources, evaluation, { sessionKey, latest });
    if (bar) evaluation = overruled(evaluation, { verdict: 'RED', ...bar });
  }
  if (evaluation.verdict.verdict === 'YELLOW') {
    const approvers = approversOf(evaluation.verdict);
    if (approvers?.length === 0) evaluation = overruled(evaluation, NO_COMMON_APPROVER);
    const asker = { caller: actor.name, sessionId: request.sessionId, latest, approvers };
    const grants = await grantsCovering(resources, asker, () => permitsFor(evaluation, request));
    if (grants.length > 0) evaluation = granted(evaluation, grants);
  }

  resources.assertOpen();
  await audit.appendBatched(verdictEntry(evaluation, { caller: actor.name, via, request, model: judge?.model }));
  const verdict = redactedVerdict(evaluation);
  events.emit('verdict', verdict, {
    caller: actor.name,
    durationMs: performance.now() - startedAt,
    usage: evaluation.usage,
  });
  return { request, options, evaluation, verdict, sessionKey };
}

/** What the request states wins over what its shell session remembers. */
function inSession({ openedRunner }: Resources, request: ExecuteRequest, sessionKey?: string): ExecuteRequest {
  const session = sessionKey === undefined ? undefined : openedRunner?.sessions.get(sessionKey);
  if (!session) return request;
  const { context, env } = request;
  return { ...request, context: { ...context, cwd: context?.cwd ?? session.cwd }, env: { ...session.env, ...env } };
}

function granted(evaluation: Evaluation, grants: readonly Grant[]): Evaluation {
  const reason = `Allowed by ${grants.map(({ by, id }) => `${by} in grant ${id}`).join(' and ')}.`;
  return overruled(evaluation, { verdict: 'GREEN', code: GRANTED, reason, suggestion: null });
}

function overruled(evaluation: Evaluation, ruling: Partial<Verdict>): Evaluation {
  return { ...evaluation, verdict: { ...evaluation.verdict, ...ruling, tier: 'static' } };
}
