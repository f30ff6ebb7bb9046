import type { ModelEndpoint } from './endpoint.ts';

const SENT_HEADERS = new Set(['accept', 'content-type', 'user-agent', 'anthropic-version']);

/**
 * What both SDKs are built with. They add headers from `OPENAI_*` and `ANTHROPIC_*` variables, which may hold another
 * vendor's credentials, so only known headers leave. Retries are ours, because theirs ignore the deadline.
 */
export function clientOptions({ apiKey }: ModelEndpoint) {
  const isolatedFetch: typeof fetch = (url, request) => {
    const known = [...new Headers(request?.headers)].filter(([name]) => SENT_HEADERS.has(name));
    return fetch(url, { ...request, headers: [...known, ['authorization', `Bearer ${apiKey}`]], redirect: 'manual' });
  };
  return { apiKey, fetch: isolatedFetch, maxRetries: 0, logLevel: 'off' } as const;
}
