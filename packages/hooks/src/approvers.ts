import { type AssessedRequest, GRANTED, Resources } from '@shellgate/gate/internal';
import { type AgentApi, approversOf, type EvaluateRequest } from '@shellgate/protocol';
import { allowOnceOrDeny } from './allow-once.ts';
import type { ProjectGate } from './gates.ts';
import { gatheringFor } from './gathering.ts';
import type { HookDecision } from './hosts/port.ts';
import type { ResidentPage } from './resident/page.ts';
import { serverFor } from './server.ts';
import { actorNamed, forServer, reasonOf } from './verdict.ts';

export interface ApproverQuestion {
  readonly gate: ProjectGate;
  readonly caller: string;
  readonly assessment: AssessedRequest;
  readonly page?: ResidentPage;
  readonly signal?: AbortSignal;
}

/** For a command that needs a person where the host cannot ask: approvers if any can be reached, or else `shellgate allow`. */
export async function askElsewhere(question: ApproverQuestion): Promise<HookDecision> {
  const { gate, caller, assessment } = question;
  const { settings } = gate.resources;
  const reason = reasonOf(assessment.verdict);
  const server = await serverFor(settings, gatheringFor(gate, assessment.evaluation));
  // An approver's card would not show what the command asks for beyond its text.
  const isShownWhole = !assessment.request.needs && assessment.request.stdin === undefined;
  const decision = isShownWhole && (server ? await ask(server, question) : await askOwnApprovers(question));
  if (decision) return decision;
  const approvers = approversOf(assessment.verdict);
  if (!approvers) return allowOnceOrDeny(settings, caller, assessment, reason);
  const cause = `Only ${approvers.join(' or ')} can approve this, and no shellgate server could ask them.`;
  return { action: 'deny', reason: `${cause} ${reason}` };
}

/** Waiting executions are swept several times a second, so they get a gate of their own that lasts only this long. */
async function askOwnApprovers(question: ApproverQuestion): Promise<HookDecision | undefined> {
  const { gate, caller, page } = question;
  const { settings } = gate.resources;
  if (!page || !(settings.webhook.url || page.hasApprover)) return undefined;
  const { openGate } = await import('@shellgate/gate/open-gate');
  const server = { ...settings.server, publicUrl: await page.urlFor(settings) };
  const own = openGate(new Resources({ ...settings, server }, gate.variables), actorNamed(caller));
  return ask(own, question).finally(() => own.close());
}

/** Gives nothing if the server sees no need to ask anyone. */
async function ask(
  server: AgentApi,
  { gate, assessment, signal: gone }: ApproverQuestion,
): Promise<HookDecision | undefined> {
  const seconds = gate.resources.settings.hooks.approvalSeconds;
  const request: EvaluateRequest = forServer(assessment.request, assessment.evaluation);
  const { id } = await server.requestApproval(request);
  const late = AbortSignal.timeout(Math.ceil(seconds * 1000));
  // Withdrawn at the end, so that nobody approves what can no longer run.
  const ended = await server.wait(id, { signal: AbortSignal.any([late, gone ?? late]) }).catch(() => server.cancel(id));
  const { status, decision, message, evaluation } = ended;
  if (status === 'approved') {
    const isByPerson = decision !== undefined || evaluation.code === GRANTED;
    return isByPerson ? { action: 'allow', reason: 'An approver allowed it.' } : undefined;
  }
  const outcome = late.aborted
    ? `No approver answered within ${seconds} s.`
    : (message ?? `The request was ${status}.`);
  return { action: 'deny', reason: status === 'denied' ? outcome : `${outcome} ${reasonOf(assessment.verdict)}` };
}
