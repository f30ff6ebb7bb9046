import type { Resources } from '../resources.ts';
import { WEBHOOK_OUTBOX } from './outbox.ts';
import { OutboxWorker } from './outbox-worker.ts';
import { createSender } from './sender.ts';

export function startWebhooks(resources: Resources, url: string): OutboxWorker {
  return new OutboxWorker(resources, WEBHOOK_OUTBOX, createSender(resources.settings, url));
}
