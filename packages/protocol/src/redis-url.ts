import { unescape as decoded } from 'node:querystring';

export interface RedisEndpoint {
  readonly host: string;
  readonly port: number;
}

export interface RedisUrl {
  readonly topology: 'single' | 'sentinel' | 'cluster';
  readonly tls: boolean;
  /** The server, the sentinels, or some nodes of the cluster. */
  readonly endpoints: readonly [RedisEndpoint, ...RedisEndpoint[]];
  readonly username?: string;
  readonly password?: string;
  /** The name under which the sentinels know the primary. */
  readonly service?: string;
  readonly db?: number;
  readonly options: Readonly<Record<string, string>>;
}

export const REDIS_URL_FORMS =
  'redis://HOST:PORT, redis+sentinel://HOST:PORT,HOST:PORT/SERVICE or redis+cluster://HOST:PORT,HOST:PORT, with rediss for TLS';

/** `URL` cannot read a list of hosts, so it is given one at a time. Gives nothing for a text of another form. */
export function parseRedisUrl(text: string): RedisUrl | undefined {
  const form = /^redis(s?)(?:\+(sentinel|cluster))?:\/\/([^/?#]*@)?([^/?#@]+)([/?#].*)?$/i;
  const [, tls, kind = 'single', login = '', hosts = '', rest = ''] = form.exec(text.trim()) ?? [];
  const topology = kind.toLowerCase() as RedisUrl['topology'];
  const urls = hosts.split(',').map((host) => URL.parse(`redis://${login}${host.trim()}${rest}`));
  const endpoints = urls.flatMap((url) =>
    url?.hostname ? endpointOf(url, topology === 'sentinel' ? 26_379 : 6379) : [],
  );
  const [[url], [first, ...others]] = [urls, endpoints];
  if (!url || !first || endpoints.length !== urls.length || (topology === 'single' && others.length > 0))
    return undefined;

  const options = Object.fromEntries(url.searchParams);
  const path = url.pathname
    .split('/')
    .filter(Boolean)
    .map((part) => decoded(part));
  const service = topology === 'sentinel' ? path.shift() : undefined;
  const db = Number(path[0] ?? options.db ?? 0);
  if (!Number.isInteger(db) || (topology === 'sentinel' && !service) || (topology === 'cluster' && db !== 0))
    return undefined;
  const username = decoded(url.username) || options.username;
  const password = decoded(url.password) || options.password;
  return { topology, tls: tls !== '', endpoints: [first, ...others], username, password, service, db, options };
}

function endpointOf({ hostname, port }: URL, defaultPort: number): RedisEndpoint {
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || defaultPort) };
}
