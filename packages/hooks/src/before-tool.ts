import type { AssessedRequest } from '@shellgate/gate/internal';
import { approversOf } from '@shellgate/protocol';
import { REDACTED } from '@shellgate/text';
import type { HookServices } from './answer.ts';
import { askElsewhere } from './approvers.ts';
import type { Deadline } from './deadline.ts';
import { blotsOutSecret } from './file-rules.ts';
import type { ProjectGate } from './gates.ts';
import { type AgentHost, type HookDecision, type HookInput, PASS, type ToolCall } from './hosts/port.ts';
import { requestOf } from './project.ts';
import { belongsInSandbox, canConfine, isRouted, issueTicket, needsIn } from './routing/route.ts';
import { inSessionTemp } from './routing/session.ts';
import { judge, reasonOf } from './verdict.ts';

const CHECKPOINT_SECONDS = 120;

/** One call of the hook. */
export interface HookCall extends HookServices {
  readonly host: AgentHost;
  readonly input: HookInput;
  readonly call: ToolCall;
  readonly gate: ProjectGate;
  readonly deadline: Deadline;
}

export function callerOf({ name }: Pick<AgentHost, 'name'>): string {
  return `hook:${name}`;
}

/** Judges a tool's use, and prepares for it unless it is denied: with a checkpoint, or a ticket to the sandbox. */
export async function beforeTool(hook: HookCall): Promise<HookDecision> {
  const { host, call, gate } = hook;
  const routed = isRouted(hook);
  const request = requestOf(call, gate.project);
  const hasSandbox = routed && (await canConfine(hook, request));
  const mayConfine = hasSandbox && !call.leavesSandbox;
  const assessment = await (mayConfine
    ? judge(gate, callerOf(host), { ...request, needs: needsIn(call.command) }, call, { containment: 'contained' })
    : judge(gate, callerOf(host), request, call));
  if (gate.resources.settings.hooks.mode === 'observe') return PASS;

  const confined = mayConfine && belongsInSandbox(gate, assessment);
  const decision = await decide(hook, assessment, confined ? 'confined' : hasSandbox ? 'offered' : 'none');
  if (decision.action === 'deny') return decision;
  // The first checkpoint of a large workspace takes a while.
  hook.deadline.reset(CHECKPOINT_SECONDS);
  if (confined) await gate.steps.skip(call);
  else await gate.steps.begin(callerOf(host), call, assessment);
  if (routed) issueTicket(hook, assessment, { confined, vouched: decision.action === 'allow' });
  return decision;
}

/** `offered`: there is a sandbox, and the command will run outside it. */
async function decide(
  hook: HookCall,
  assessment: AssessedRequest,
  sandbox: 'confined' | 'offered' | 'none',
): Promise<HookDecision> {
  const { host, input, call, gate, deadline } = hook;
  const { verdict, evaluation } = assessment;
  const { hooks } = gate.resources.settings;
  let reason = reasonOf(verdict);
  if (verdict.verdict === 'RED') return { action: 'deny', reason };
  const blotted = blotsOutSecret(evaluation, call.newText ?? '');
  if (blotted) {
    const advice = 'Edit only the lines that you mean to change.';
    return {
      action: 'deny',
      reason: `${REDACTED} stands for a secret in ${blotted}, which this would overwrite. ${advice}`,
    };
  }
  const elsewhere = call.kind === 'files' && inSessionTemp(gate, assessment);
  if (elsewhere) {
    const { path, onHost } = elsewhere;
    return { action: 'deny', reason: `${path} was made in the sandbox, which has its own temp folder. Use ${onHost}` };
  }
  if (verdict.verdict === 'GREEN') {
    if (call.kind !== 'shell') return PASS;
    if (!verdict.unseenCode) return { action: call.leavesSandbox ? 'defer' : 'allow', reason };
    // What was not read is vouched for only in our sandbox.
    const unread = { confined: 'allow', offered: 'ask', none: call.leavesSandbox ? 'host' : hooks.unseenCode }[sandbox];
    if (unread !== 'ask' && hooks.unseenCode !== 'ask')
      return { action: unread === 'host' ? 'defer' : 'allow', reason };
  }
  if (sandbox === 'offered' && call.leavesSandbox) reason = `This would run outside the sandbox. ${reason}`;
  if (hooks.ask === 'host' && !approversOf(verdict) && host.canAsk(input)) return { action: 'ask', reason };
  deadline.reset(hooks.approvalSeconds + hooks.deadlineSeconds);
  return askElsewhere({ ...hook, caller: callerOf(host), assessment });
}
