import { setTimeout as sleep } from 'node:timers/promises';
import type { RunCheckpoint } from '@shellgate/protocol';
import type { Resources } from '../resources.ts';
import { redactAll } from '../verdicts/redaction.ts';
import { type Culprit, destructionEvent } from './events.ts';
import { posted } from './outbox.ts';

const FIRST_TRY_MS = 3000;
const DELIVERY_MS = 60_000;

/** For a run that has no execution, such as a hook's. Never rejects. */
export async function announceDestruction(
  resources: Resources,
  about: Omit<Culprit, 'undoId'>,
  { id, destroyed }: RunCheckpoint,
): Promise<void> {
  const { settings, store, redactor, warn } = resources;
  const changes = destroyed
    ? posted(settings, [destructionEvent({ ...about, undoId: id }, redactAll(destroyed, redactor))])
    : [];
  if (changes.length === 0) return;
  try {
    await store.commit(changes);
    const { url } = settings.webhook;
    // Such a gate may have no outbox worker. What this one cannot deliver waits in the store for the next.
    const outboxWorker = url ? (await import('./start.ts')).startWebhooks(resources, url) : undefined;
    setTimeout(() => outboxWorker?.stop(), DELIVERY_MS).unref();
    // The process may end with this run.
    await Promise.race([outboxWorker?.flush(), sleep(FIRST_TRY_MS, undefined, { ref: false })]);
  } catch (error) {
    warn((error as Error).message, error);
  }
}
