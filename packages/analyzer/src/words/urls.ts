import type { EffectOf } from '@shellgate/protocol';
import { type Claim, network } from '../claims.ts';
import { hasMarker, TOKEN, textOf, type WordLike } from './word.ts';

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\]|0\.0\.0\.0)$/;

/** Network access to the host in a URL, in `host:port`, or in `user@host`. */
export function hostClaim(address: WordLike, access: EffectOf<'network'>['access']): Claim {
  const { host, port } = hostOf(address);
  return network(host, access, port);
}

/** `loopback` for this machine, and `*` when the host is computed or is not read the same way by every program. */
export function hostOf(address: WordLike): { host: string; port?: number } {
  const text = textOf(address);
  const authority = (text.replace(/^[a-z][\w+.-]*:\/\//i, '').split(/[/?#]/, 1)[0] ?? '').replace(`:${TOKEN}`, '');
  if (hasMarker(authority) || /[\\\s{]|@.*@/.test(authority)) return { host: '*' };
  const url = authority === '::1' ? 'http://[::1]' : `http://${authority}`;
  if (!URL.canParse(url)) return { host: '*' };
  const { hostname } = new URL(url);
  // `URL` would drop port 80 as the default, whatever the real protocol.
  const port = /[^:]:(\d+)$/.exec(authority)?.[1] ?? '';
  return { host: LOOPBACK.test(hostname) ? 'loopback' : hostname, ...(port !== '' && { port: Number(port) }) };
}
