import type { Resources } from '../resources.ts';
import { Courier } from './courier.ts';
import { WEBHOOK_OUTBOX } from './outbox.ts';
import { createSender } from './sender.ts';

export function startWebhooks(resources: Resources, url: string): Courier {
  return new Courier(resources, WEBHOOK_OUTBOX, createSender(resources.settings, url));
}
