// Claude Code and OpenCode start each command through a script in plugin/, after their own rules have judged its text.
// The hook leaves a ticket there that says where the command runs.
import { isWithin } from '@shellgate/analyzer';
import { type AssessedRequest, bindingOf, digest, executionOn } from '@shellgate/gate/internal';
import { type EvaluateRequest, Needs, parseInput } from '@shellgate/protocol';
import type { HookCall } from '../before-tool.ts';
import type { ProjectGate } from '../gates.ts';
import { fieldsOf } from '../input.ts';
import { hasOwnSandbox } from './claude-settings.ts';
import { concernsSession } from './session.ts';
import { Tickets } from './tickets.ts';

const NEEDS_COMMENT = /(?:^|\s)# ?needs: *(\{.*\})\s*$/;

/** Only the resident gate can run what it routes. */
export function isRouted({ host, input: { fields, variables }, call, page }: HookCall): boolean {
  if (!page || !call.callId || call.kind !== 'shell') return false;
  if (host.name === 'opencode') return Boolean(variables.SHELLGATE_CALL);
  const isBashCall = host.name === 'claude' && fields.tool_name !== 'PowerShell';
  return Boolean(isBashCall && variables.SHELLGATE_ROUTED && variables.CLAUDE_CODE_SESSION_ID);
}

export async function canConfine({ host, gate, input }: HookCall, { context }: EvaluateRequest): Promise<boolean> {
  const { workspaces, folder, home } = gate.project;
  if (!workspaces.some((workspace) => isWithin(context?.cwd ?? '', workspace))) return false;
  const { containment } = executionOn(await gate.resources.runner());
  return containment === 'contained' && !(host.name === 'claude' && hasOwnSandbox(folder, home, input.variables));
}

/** An agent asks for more in a comment, which leaves the command as the user's own rules know it. */
export function needsIn(command: string): Needs | undefined {
  const given = NEEDS_COMMENT.exec(command)?.[1];
  return given === undefined ? undefined : parseInput(Needs, fieldsOf(given, 'needs'), 'needs');
}

export function belongsInSandbox(gate: ProjectGate, assessment: AssessedRequest): boolean {
  const { contained, unseenCode } = assessment.verdict;
  return contained || unseenCode || assessment.request.needs !== undefined || concernsSession(gate, assessment);
}

export function issueTicket(
  { gates, gate, host, input, call }: HookCall,
  assessment: AssessedRequest,
  { confined, vouched }: { readonly confined: boolean; readonly vouched: boolean },
): void {
  const binding = confined && bindingOf(assessment);
  new Tickets(gates.stateFolder, host.name, input.variables).issue(call.callId ?? '', {
    version: 1,
    command: digest(call.command),
    sessionId: assessment.request.sessionId,
    project: gate.project,
    gate: gate.key,
    vouched,
    ...(binding && {
      confined: { id: assessment.verdict.id, binding: { ...binding, request: { ...binding.request, command: '' } } },
    }),
  });
}

export function withdrawTicket({ gates, host, input, call }: HookCall): void {
  new Tickets(gates.stateFolder, host.name, input.variables).withdraw(call.callId ?? '');
}
