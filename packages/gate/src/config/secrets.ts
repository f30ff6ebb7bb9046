import type { Settings } from '@shellgate/protocol';
import { VARIABLES } from '@shellgate/protocol/settings/variables';
import { createRedactor, type Redactor } from '@shellgate/text';
import { valueAt } from './layers.ts';

/** The values that no output may hold. */
export function secretsOf(settings: Settings): string[] {
  return Object.values(VARIABLES)
    .filter(({ secret }) => secret)
    .map(({ setting }) => valueAt(settings, setting))
    .filter((value) => typeof value === 'string');
}

export function redactorFor(settings: Settings): Redactor {
  const { store, webhook } = settings;
  const redisPassword = store.redisUrl && new URL(store.redisUrl).password;
  return createRedactor([...secretsOf(settings), ...[redisPassword, webhook.url].flatMap((secret) => secret || [])]);
}
