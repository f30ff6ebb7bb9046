import {
  type Actor,
  type AssessedRequest,
  assess,
  destinationsOf,
  type EvaluateOptions,
  type Evaluation,
  filesLost,
  GRANTED,
} from '@shellgate/gate/internal';
import type { ExecuteRequest, Verdict } from '@shellgate/protocol';
import { MAX_REPORT } from '@shellgate/protocol/plain';
import { guardedOnly } from './file-rules.ts';
import type { ProjectGate } from './gates.ts';
import { gatheringFor } from './gathering.ts';
import type { ToolCall } from './hosts/port.ts';
import { strictestReading } from './readings.ts';
import { agentClient } from './server.ts';

export function actorNamed(name: string): Actor {
  return { name, role: 'agent' };
}

/** Reaches a verdict as the server does, and with the server where one is configured, and records it. */
export function judge(
  gate: ProjectGate,
  caller: string,
  request: ExecuteRequest,
  call: Pick<ToolCall, 'kind' | 'shells' | 'hidesDirectory'>,
  options?: EvaluateOptions,
): Promise<AssessedRequest> {
  const { resources } = gate;
  const { settings } = resources;
  const { url } = settings.hooks;
  const { evaluator } = resources.judging();
  return assess(resources, actorNamed(caller), request, 'hook', options, async (request, options) => {
    const staticOnly = url !== undefined || call.kind === 'files';
    const own = await strictestReading(evaluator, call, request, { ...options, staticOnly });
    if (call.kind === 'files') return guardedOnly(own);
    return url
      ? together(own, await agentClient(settings, url, gatheringFor(gate, own)).evaluate(forServer(request, own)))
      : own;
  });
}

/** The request as it counted, in the shell whose reading was the strictest. */
export function forServer({ command, intent, sessionId, context }: ExecuteRequest, own: Evaluation) {
  // Resolving these takes files in the home folder, which no server is given.
  const destinations = destinationsOf(own);
  const fits = destinations !== undefined && destinations.length <= MAX_REPORT.files;
  return {
    command,
    intent,
    sessionId,
    context: { ...context, shell: own.context.shell },
    destinations: fits ? destinations : undefined,
  };
}

/** A verdict in a sentence or two, for the agent or the person who decides. */
export function reasonOf(verdict: Verdict): string {
  const files = [...new Set(verdict.findings.flatMap(filesLost))];
  const more = files.length > 5 ? ` and ${files.length - 5} more` : '';
  return [
    verdict.reason,
    files.length > 0 && `Lost: ${files.slice(0, 5).join(', ')}${more}.`,
    verdict.suggestion && `Try: ${verdict.suggestion}`,
    `(${verdict.code})`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Some of this machine's files are kept from a server, so it can lift an `ask` only by a person's grant. */
function together(own: Evaluation, theirs: Verdict): Evaluation {
  const isCleared = theirs.verdict === 'GREEN' && theirs.code !== GRANTED;
  if (own.outcome === 'deny' || (own.outcome === 'ask' && isCleared)) return own;
  const isUnexamined =
    own.outcome === 'escalate' && isCleared && theirs.tier === 'static' && !theirs.code.startsWith('policy.');
  if (isUnexamined) return own;
  // The checkpoint and the sandbox go by what the command does on this machine.
  const { effects, contained, unseenCode, findings } = own.verdict;
  const added = theirs.findings.map(({ effect: _, ...finding }) => finding);
  const verdict = { ...theirs, effects, contained, unseenCode: unseenCode || theirs.unseenCode };
  return { ...own, verdict: { ...verdict, findings: [...findings, ...added] } };
}
