// What stands in a session's way: effects that a person refused, and a pause after many refusals in a row.
import { GateError, type KeyChange, type Session, type Verdict } from '@shellgate/protocol';
import { noteAction, recordAction } from '../audit/actions.ts';
import { type Actor, splitSessionKey } from '../callers/actor.ts';
import type { Evaluation } from '../evaluation/port.ts';
import type { OpenRecord } from '../executions/record.ts';
import type { Resources } from '../resources.ts';
import { CachedLists } from '../storage/cached-lists.ts';
import { keys } from '../storage/keys.ts';
import { pauseEvent } from '../webhooks/events.ts';
import { posted } from '../webhooks/outbox.ts';
import { fallsWithin, type RefusalScope } from './refusal-scope.ts';

type Bar = { readonly until: number } & (
  | { readonly kind: 'pause' }
  | { readonly kind: 'refusal'; readonly scope: RefusalScope; readonly by: string; readonly comment?: string }
);

const LIFETIME_MS = 24 * 3_600_000;

/** Why this session may not run the command, if so. While the store is down, the last known bars count. */
export async function barTo(
  { lists }: Resources,
  evaluation: Evaluation,
  asker: { readonly sessionKey: string; readonly latest: boolean },
): Promise<Pick<Verdict, 'code' | 'reason' | 'suggestion'> | undefined> {
  const { items } = await lists.list<Bar>(keys.bar(asker.sessionKey), asker);
  const bars = items.filter(({ until }) => until > Date.now());
  if (bars.some(({ kind }) => kind === 'pause')) {
    return {
      code: 'session.paused',
      reason: 'This session is paused because many of its commands in a row were refused.',
      suggestion: 'Stop and tell the user what you need. An approver can resume the session.',
    };
  }
  const refusal = bars.find((bar) => bar.kind === 'refusal' && fallsWithin(bar.scope, evaluation));
  if (refusal?.kind !== 'refusal') return undefined;
  return {
    code: 'session.already-rejected',
    reason: `${refusal.by} already rejected this effect in this session${refusal.comment ? `: ${refusal.comment}` : '.'}`,
    suggestion: 'Do not try another spelling. Take a different approach, or ask the user.',
  };
}

/** The changes that store a refusal along with the rejection. */
export function newRefusal({ approval, sessionKey, binding }: OpenRecord, by: string, comment?: string): KeyChange[] {
  if (sessionKey === undefined) return [];
  const bar: Bar = { kind: 'refusal', scope: binding.refusal, by, comment, until: Date.now() + LIFETIME_MS };
  return [stored(keys.bar(sessionKey, approval.id), bar), CachedLists.touch()];
}

export function streakBroken(sessionKey: string): KeyChange {
  return { key: keys.streak(sessionKey), value: null };
}

export async function countRefusal(resources: Resources, sessionKey: string): Promise<void> {
  const { store, lists, settings, redactor } = resources;
  const refusals = await store.increment(keys.streak(sessionKey), 1, LIFETIME_MS);
  if (refusals < settings.approvals.pauseAfterRefusals) return;
  const session: Session = { ...splitSessionKey(sessionKey), lastUsedAt: new Date().toISOString(), paused: true };
  const pausedNow = await lists.commit([
    { ...stored(keys.paused(sessionKey), session), expected: null },
    stored(keys.bar(sessionKey, 'pause'), { kind: 'pause', until: Date.now() + LIFETIME_MS }),
    ...posted(settings, [pauseEvent(session.caller, redactor.redact(session.id), refusals)]),
  ]);
  if (!pausedNow) return;
  resources.warn(`The session ${sessionKey} is paused after ${refusals} refusals in a row`);
  await noteAction(resources, { action: 'session.paused', by: session.caller, target: sessionKey });
}

export async function pausedSessions({ store }: Resources): Promise<Session[]> {
  return (await store.list(keys.paused())).map(([, text]) => JSON.parse(text));
}

/** Lifts the pause and every refusal. */
export async function liftBars(resources: Resources, actor: Actor, sessionKey: string): Promise<void> {
  const bars = await resources.store.list(keys.bar(sessionKey));
  if (bars.length === 0) throw new GateError('not-found', 'That session has no pause and no refusals to lift');
  await recordAction(resources, { action: 'session.resumed', by: actor.name, target: sessionKey });
  const lifted = [...bars.map(([key]) => key), keys.paused(sessionKey), keys.streak(sessionKey)];
  await resources.lists.commit(lifted.map((key) => ({ key, value: null })));
}

function stored(key: string, value: Bar | Session): KeyChange {
  return { key, value: JSON.stringify(value), lifetimeMs: LIFETIME_MS };
}
