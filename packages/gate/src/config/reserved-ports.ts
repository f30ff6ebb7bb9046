import { PRESETS } from '@shellgate/judge';
import type { Settings } from '@shellgate/protocol';
import { parseRedisUrl } from '@shellgate/protocol/plain';

/** The ports of the gate, its store and its model. Whoever reaches one of them can change verdicts. */
export function reservedPorts({ server, store, llm }: Settings): number[] {
  const stores = [store.url, store.redisUrl].flatMap((url) => (url && parseRedisUrl(url)?.endpoints) || []);
  const models = [llm, llm.backup].map((one) => one?.baseUrl ?? (one?.provider && PRESETS[one.provider].baseUrl));
  const urls = [server.publicUrl, store.url, ...models].flatMap((url) =>
    url && URL.canParse(url) ? new URL(url) : [],
  );
  // Whatever the host's name: it may be one of this machine's.
  const named = urls.map(
    ({ port, protocol, hostname }) => Number(port) || (isLocal(hostname) ? defaultPort(protocol) : 0),
  );
  return [server.port, ...stores.map(({ port }) => port), ...named].filter((port) => port > 0);
}

function isLocal(hostname: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
}

function defaultPort(protocol: string): number {
  return protocol === 'https:' ? 443 : 80;
}
