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

/** The changes that queue events. They go in the commit of what they report, so neither is kept without the other. */
export function posted({ webhook }: Settings, events: readonly WebhookEvent[]): KeyChange[] {
  if (!webhook.url) return [];
  return events.map((event) => entryOf({ id: `msg_${randomUUID()}`, event, attempts: 0, dueAt: Date.now() }));
}

export async function dueMessages(store: KeyValueStore, limit: number): Promise<Message[]> {
  const messages = (await store.list(keys.outbox(), { limit })).map(([, text]): Message => JSON.parse(text));
  return messages.filter(({ dueAt }) => dueAt <= Date.now());
}

/** Replaces a message with its next state, or removes it. False if another replica changed it first. */
export function replaceMessage(store: KeyValueStore, message: Message, next?: Message): Promise<boolean> {
  const { key, value } = entryOf(message);
  return store.commit([{ key, expected: value, value: null }, ...(next ? [entryOf(next)] : [])]);
}

function entryOf(message: Message): KeyChange {
  return { key: keys.outbox(`${sortable(message.dueAt)}/${message.id}`), value: JSON.stringify(message) };
}
