import type { Settings } from '@shellgate/protocol';
import { parseRedisUrl, VARIABLES } from '@shellgate/protocol/plain';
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
  const redisPasswords = [store.url, store.redisUrl].flatMap((url = '') => {
    const redis = parseRedisUrl(url);
    return [/\/\/[^/:]*:([^/]*)@/.exec(url)?.[1], redis?.password, redis?.options.sentinelPassword];
  });
  return createRedactor([
    ...secretsOf(settings),
    ...[...redisPasswords, webhook.url].flatMap((secret) => secret || []),
  ]);
}
