import { GateError, type Session } from '@shellgate/protocol';
import { noteAction } from '../audit/actions.ts';
import { type Actor, may, seesCaller, sessionKeyOf, splitSessionKey } from '../callers/actor.ts';
import { cancel } from '../executions/decide.ts';
import type { Executions } from '../executions/executions.ts';
import type { Resources } from '../resources.ts';
import { liftBars, pausedSessions } from '../standing/bars.ts';
import { listGrants, revokeGrant } from '../standing/grants.ts';

/** This gate's shell sessions, and the paused sessions of every replica. */
export async function listSessions(resources: Resources, actor: Actor): Promise<Session[]> {
  const paused = await pausedSessions(resources);
  const sessions = new Map(paused.map((session) => [sessionKeyOf(session.caller, session.id), session]));
  for (const { key, cwd, lastUsedAt, published } of resources.openedRunner?.sessions.list() ?? []) {
    sessions.set(key, {
      ...splitSessionKey(key),
      cwd,
      ports: published?.().length ? published() : undefined,
      lastUsedAt: lastUsedAt.toISOString(),
      paused: sessions.has(key),
    });
  }
  return [...sessions.values()].filter(({ caller }) => seesCaller(actor, caller));
}

/** Ends its requests, processes and grants. Its refusals and any pause stay, or an agent could lift them itself. */
export async function terminateSession(
  executions: Executions,
  actor: Actor,
  id: string,
  named?: string,
): Promise<void> {
  const { resources, ledger } = executions;
  const caller = await ownerOf(resources, actor, id, named);
  const key = sessionKeyOf(caller, id);
  const open = (await ledger.listOpen()).filter(({ sessionKey }) => sessionKey === key);
  const grants = (await listGrants(resources, actor)).filter(
    (grant) => grant.caller === caller && grant.sessionId === id,
  );
  // One that ends by itself meanwhile is as good.
  await Promise.allSettled(open.map((entry) => cancel(executions, actor, entry.id)));
  await Promise.all(grants.map((grant) => revokeGrant(resources, actor, grant.id)));
  const hadShell = await resources.openedRunner?.sessions.terminate(key);
  if (!hadShell && open.length + grants.length === 0) throw noSuchSession();
  await noteAction(resources, { action: 'session.terminated', by: actor.name, target: key });
}

export async function resumeSession(resources: Resources, actor: Actor, id: string, named?: string): Promise<void> {
  await liftBars(resources, actor, sessionKeyOf(await ownerOf(resources, actor, id, named), id));
}

/** An approver need not name the caller when only one has a session with this id. */
async function ownerOf(resources: Resources, actor: Actor, id: string, named?: string): Promise<string> {
  if (named !== undefined && (!seesCaller(actor, named) || named.includes('/'))) throw noSuchSession();
  if (named !== undefined || !may(actor, 'oversee')) return named ?? actor.name;
  const callers = (await listSessions(resources, actor))
    .filter((session) => session.id === id)
    .map(({ caller }) => caller);
  if (callers.length <= 1) return callers[0] ?? (actor.role === 'approver' ? 'agent' : actor.name);
  throw new GateError('conflict', `Several callers have such a session. Name one of ${callers.join(', ')}`, {
    field: 'caller',
  });
}

function noSuchSession(): GateError {
  return new GateError('not-found', 'No such session');
}
