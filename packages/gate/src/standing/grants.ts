import { randomUUID } from 'node:crypto';
import { type ApproveRequest, GateError, type Grant, invalidInput, type KeyChange } from '@shellgate/protocol';
import { noteAction } from '../audit/actions.ts';
import { type Actor, seesCaller } from '../callers/actor.ts';
import type { ExecutionRecord, OpenRecord } from '../executions/record.ts';
import type { Resources } from '../resources.ts';
import { CachedLists } from '../storage/cached-lists.ts';
import { keys } from '../storage/keys.ts';
import { shortened } from '../webhooks/events.ts';
import type { Permit } from './grant-scope.ts';

export interface StoredGrant {
  readonly grant: Grant;
  readonly permits: readonly string[];
  /** By permit, the files whose loss the approver was shown. */
  readonly lost?: Readonly<Record<string, readonly string[] | undefined>>;
}

const SESSION_GRANT_MINUTES = 12 * 60;

/** The grant that an approval asks for. It stays in the execution's record until the command starts. */
export function newGrant(
  { approval: { id, commandText, caller, sessionId }, binding: { permits } }: OpenRecord,
  term: NonNullable<ApproveRequest['grant']>,
  by: string,
): StoredGrant {
  if (term === 'session' && sessionId === undefined) {
    throw invalidInput('grant', 'this request has no sessionId. Grant it for a number of minutes');
  }
  const lifetimeMs = (term === 'session' ? SESSION_GRANT_MINUTES : term.minutes) * 60_000;
  const grant: Grant = {
    id: randomUUID(),
    caller,
    sessionId: term === 'session' ? sessionId : undefined,
    covers: permits.map(({ words }) => words),
    by,
    execution: id,
    command: shortened(commandText),
    expiresAt: new Date(Date.now() + lifetimeMs).toISOString(),
  };
  const lost = Object.fromEntries(permits.map(({ key, lost }) => [key, lost]));
  return { grant, permits: permits.map(({ key }) => key), lost };
}

/** A grant is stored by the step that starts its command, and removed if that run is cut short or never begins. */
export function grantChanges(after: ExecutionRecord, before?: ExecutionRecord): KeyChange[] {
  const stored = before?.stage === 'ended' ? undefined : before?.grant;
  if (!stored) return [];
  const key = keys.grant(stored.grant.id);
  const { status } = after.approval;
  if (after.stage === 'running' || status === 'approved') {
    const lifetimeMs = Math.max(1, Date.parse(stored.grant.expiresAt) - Date.now());
    return [{ key, value: JSON.stringify(stored), lifetimeMs }, CachedLists.touch()];
  }
  return after.stage === 'ended' && status !== 'completed' ? [{ key, value: null }, CachedLists.touch()] : [];
}

/** The grants that together cover every permit, or none. While the store is down a revocation could be missed. */
export async function grantsCovering(
  { lists }: Resources,
  asker: {
    readonly caller: string;
    readonly sessionId?: string;
    readonly latest: boolean;
    readonly approvers?: readonly string[];
  },
  permits: () => readonly Permit[],
): Promise<Grant[]> {
  const { items, failure } = await lists.list<StoredGrant>(keys.grant(), asker);
  const held = items.filter(
    ({ grant: { caller, sessionId = asker.sessionId, expiresAt, by } }) =>
      caller === asker.caller &&
      (asker.approvers?.includes(by) ?? true) &&
      sessionId === asker.sessionId &&
      Date.parse(expiresAt) > Date.now(),
  );
  if (failure || held.length === 0) return [];
  const covering = permits().map((permit) => held.find((stored) => covers(stored, permit))?.grant);
  return covering.every((grant) => grant !== undefined) ? [...new Set(covering)] : [];
}

function covers({ permits, lost }: StoredGrant, permit: Permit): boolean {
  if (!permits.includes(permit.key)) return false;
  const shown = new Set(lost?.[permit.key]);
  return permit.lost?.every((file) => shown.has(file)) ?? true;
}

export async function listGrants({ store }: Resources, actor: Actor): Promise<Grant[]> {
  const grants = (await store.list(keys.grant())).map(([, text]) => (JSON.parse(text) as StoredGrant).grant);
  return grants
    .filter(({ caller }) => seesCaller(actor, caller))
    .sort((a, b) => a.expiresAt.localeCompare(b.expiresAt));
}

export async function revokeGrant(resources: Resources, actor: Actor, id: string): Promise<void> {
  const grants = await listGrants(resources, actor);
  if (!grants.some((grant) => grant.id === id)) throw new GateError('not-found', 'No such grant');
  await resources.lists.commit([{ key: keys.grant(id), value: null }]);
  await noteAction(resources, { action: 'grant.revoked', by: actor.name, target: id });
}
