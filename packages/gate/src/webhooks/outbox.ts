import { randomUUID } from 'node:crypto';
import type { KeyChange, KeyValueStore, Settings } from '@shellgate/protocol';
import { keys, sortable } from '../storage/keys.ts';
import type { WebhookEvent } from './events.ts';

export interface Message {
  /** The same on every attempt, so that a receiver can drop repeats. */
  readonly id: string;
  readonly event: WebhookEvent;
  readonly attempts: number;
  readonly dueAt: number;
}

/** Each receiver has its own queue, so that one that is down holds up no other. */
export interface Outbox {
  /** What its messages are called in a warning. */
  readonly noun: string;
  key(order?: string): string;
}

export const WEBHOOK_OUTBOX: Outbox = { noun: 'A webhook', key: keys.outbox };
export const SLACK_OUTBOX: Outbox = { noun: 'A Slack message', key: keys.slackOutbox };
export const GIVE_UP_MS = 3 * 86_400_000;

/** The changes that queue events. They go in the commit of what they report, so neither is kept without the other. */
export function posted({ webhook, slack }: Settings, events: readonly WebhookEvent[]): KeyChange[] {
  const outboxes = [...(webhook.url ? [WEBHOOK_OUTBOX] : []), ...(slack.channel ? [SLACK_OUTBOX] : [])];
  return outboxes.flatMap((outbox) =>
    events.map((event) => entryOf(outbox, { id: `msg_${randomUUID()}`, event, attempts: 0, dueAt: Date.now() })),
  );
}

export async function dueMessages(store: KeyValueStore, outbox: Outbox, limit: number): Promise<Message[]> {
  const messages = (await store.list(outbox.key(), { limit })).map(([, text]): Message => JSON.parse(text));
  return messages.filter(({ dueAt }) => dueAt <= Date.now());
}

/** Replaces a message with its next state, or removes it. False if another replica changed it first. */
export function replaceMessage(
  store: KeyValueStore,
  outbox: Outbox,
  message: Message,
  next?: Message,
): Promise<boolean> {
  const { key, value } = entryOf(outbox, message);
  return store.commit([{ key, expected: value, value: null }, ...(next ? [entryOf(outbox, next)] : [])]);
}

/** The lifetime is for a queue that no gate delivers. */
function entryOf(outbox: Outbox, message: Message): KeyChange {
  const key = outbox.key(`${sortable(message.dueAt)}/${message.id}`);
  return { key, value: JSON.stringify(message), lifetimeMs: GIVE_UP_MS };
}
