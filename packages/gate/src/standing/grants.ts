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
import { type ProjectTask, taskInWords } from './tasks.ts';

export interface StoredGrant {
  readonly grant: Grant;
  readonly permits: readonly string[];
  /** By permit, the files whose loss the approver was shown. */
  readonly lost?: Readonly<Record<string, readonly string[] | undefined>>;
  /** In place of permits, for a grant that lasts until it is revoked. */
  readonly task?: ProjectTask;
}

export interface GrantSeeker {
  readonly caller: string;
  readonly sessionId?: string;
  readonly latest: boolean;
  readonly approvers?: readonly string[];
}

const SESSION_GRANT_MINUTES = 12 * 60;
const NOT_A_TASK =
  "`always` gives one of the project's tasks, such as `npm test`, its `needs.secrets` and `needs.ports` in the sandbox. Grant this request for the session or for a time";

/** The grant that an approval asks for. It stays in the execution's record until the command starts. */
export function newGrant(
  { approval: { id, commandText, caller, sessionId }, binding: { permits, task, job } }: OpenRecord,
  term: NonNullable<ApproveRequest['grant']>,
  by: string,
): StoredGrant {
  if (term === 'session' && sessionId === undefined) {
    throw invalidInput('grant', 'this request has no sessionId. Grant it for a number of minutes');
  }
  const given = { id: randomUUID(), caller, by, execution: id, command: shortened(commandText) };
  if (term === 'always') {
    if (!task) throw invalidInput('grant', NOT_A_TASK);
    return { grant: { ...given, covers: taskInWords(task), workspace: job.workspace }, permits: [], task };
  }
  const lifetimeMs = (term === 'session' ? SESSION_GRANT_MINUTES : term.minutes) * 60_000;
  const grant: Grant = {
    ...given,
    sessionId: term === 'session' ? sessionId : undefined,
    covers: permits.map(({ words }) => words),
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
    const { expiresAt } = stored.grant;
    const lifetimeMs = expiresAt === undefined ? undefined : Math.max(1, Date.parse(expiresAt) - Date.now());
    return [{ key, value: JSON.stringify(stored), lifetimeMs }, CachedLists.touch()];
  }
  // To cancel a dev server is the usual way to end it.
  if (stored.task && before?.stage === 'running') return [];
  return after.stage === 'ended' && status !== 'completed' ? [{ key, value: null }, CachedLists.touch()] : [];
}

/** While the store is down there are none, as a revocation could be missed. */
export async function grantsHeld({ lists }: Resources, asker: GrantSeeker): Promise<StoredGrant[]> {
  const { items, failure } = await lists.list<StoredGrant>(keys.grant(), asker);
  return (failure ? [] : items).filter(
    ({ grant: { caller, sessionId = asker.sessionId, expiresAt, by } }) =>
      caller === asker.caller &&
      (asker.approvers?.includes(by) ?? true) &&
      sessionId === asker.sessionId &&
      (expiresAt === undefined || Date.parse(expiresAt) > Date.now()),
  );
}

/** The grants that together cover every permit, or none. */
export async function grantsCovering(
  resources: Resources,
  asker: GrantSeeker,
  permits: () => readonly Permit[],
): Promise<Grant[]> {
  const held = await grantsHeld(resources, asker);
  if (held.length === 0) return [];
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
    .sort((a, b) => (a.expiresAt ?? 'never').localeCompare(b.expiresAt ?? 'never'));
}

export async function revokeGrant(resources: Resources, actor: Actor, id: string): Promise<void> {
  const grants = await listGrants(resources, actor);
  const revocation = { key: keys.grant(id), value: null };
  if (!grants.some((grant) => grant.id === id)) {
    // A revocation that was not confirmed is repeated, and ends here. Another caller's grant only seems missing.
    if (!(await resources.store.get(revocation.key))) await resources.lists.confirm(revocation);
    throw new GateError('not-found', 'No such grant');
  }
  await resources.lists.commit([revocation]);
  await noteAction(resources, { action: 'grant.revoked', by: actor.name, target: id });
  await resources.lists.confirm(revocation);
}
