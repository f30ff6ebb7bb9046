import { join } from 'node:path';
import { createClient } from '@shellgate/client';
import { announcedAddress } from '@shellgate/gate/config/address';
import { readSecretFile } from '@shellgate/gate/support/secret-file';
import type { AgentApi, EvaluateRequest, GateApi, Settings, Verdict } from '@shellgate/protocol';
import { invalidInput } from '@shellgate/protocol/errors';
import type { Decision } from '../hosts/port.ts';

interface Approvers {
  /** Gives nothing if the server sees no need to ask anyone. */
  ask(request: EvaluateRequest, reason: string): Promise<Decision | undefined>;
}

const PROBE_MS = 3000;

export function serverVerdict(settings: Settings, url: string, request: EvaluateRequest): Promise<Verdict> {
  return agentClient(settings, url).evaluate(request);
}

/** Those of the configured server, or else of one that is running from the same state folder. */
export async function approversFor(settings: Settings): Promise<Approvers | undefined> {
  const { url, approvalSeconds } = settings.hooks;
  const server = url ? agentClient(settings, url) : await runningServer(settings).catch(() => undefined);
  return server && { ask: (request, reason) => ask(server, request, reason, approvalSeconds) };
}

export function agentClient({ tokens, home }: Settings, url: string): GateApi {
  const token = tokens.agent ?? readSecretFile(join(home, 'agent-token'));
  if (!token) throw invalidInput('SHELLGATE_AGENT_TOKEN', `is not set, and the server at ${url} needs it`);
  return createClient({ url, token, retries: 1 });
}

/** A server that was killed leaves its address behind. */
async function runningServer(settings: Settings): Promise<AgentApi | undefined> {
  const url = announcedAddress(settings.home);
  const server = url ? agentClient(settings, url) : undefined;
  await server?.info({ signal: AbortSignal.timeout(PROBE_MS) });
  return server;
}

async function ask(server: AgentApi, request: EvaluateRequest, reason: string, seconds: number) {
  const { id } = await server.requestApproval(request);
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  // Withdrawn at the end, so that nobody approves what can no longer run.
  const ended = await server.wait(id, { signal }).catch(() => server.cancel(id));
  const { status, decision, message, evaluation } = ended;
  if (status === 'approved') {
    const isByPerson = decision !== undefined || evaluation.code === 'grant.allowed';
    return isByPerson ? ({ action: 'allow', reason: 'An approver allowed it.' } satisfies Decision) : undefined;
  }
  const outcome = signal.aborted
    ? `No approver answered within ${seconds} s.`
    : (message ?? `The request was ${status}.`);
  return { action: 'deny', reason: status === 'denied' ? outcome : `${outcome} ${reason}` } satisfies Decision;
}
