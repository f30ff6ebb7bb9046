import { lookup } from 'node:dns';
import { once } from 'node:events';
import { request } from 'node:http';
import { BlockList, connect, isIP, type LookupFunction, type Socket } from 'node:net';

/** Connects on a command's behalf. */
export type Dial = (host: string, port: number) => Promise<Socket>;

/** Clouds hand out credentials at these addresses, and a command can write its own registry settings. */
const OFF_LIMITS = new BlockList();
OFF_LIMITS.addSubnet('169.254.0.0', 16);
OFF_LIMITS.addSubnet('fe80::', 10, 'ipv6');
OFF_LIMITS.addAddress('fd00:ec2::254', 'ipv6');
OFF_LIMITS.addAddress('100.100.100.200');

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addSubnet('0.0.0.0', 8);
LOOPBACK.addSubnet('::', 127, 'ipv6');

export function isLoopback(host: string): boolean {
  return host === 'localhost' || isIn(LOOPBACK, host);
}

export function isOffLimits(address: string): boolean {
  return isIn(OFF_LIMITS, address);
}

/** Goes through the service's own proxy, where its variables name one. */
export function dialler(environment: Readonly<Record<string, string | undefined>>): Dial {
  const address = environment.https_proxy ?? environment.HTTPS_PROXY ?? '';
  const exempt = (environment.no_proxy ?? environment.NO_PROXY ?? '')
    .split(/[\s,]+/)
    .map((name) => name.replace(/^\*?\./, ''));
  const isDirect = (host: string) =>
    isLoopback(host) || exempt.some((name) => name === '*' || `.${host}`.endsWith(`.${name}`));
  const upstream = address.startsWith('http://') && URL.canParse(address) ? new URL(address) : undefined;
  return (host, port) => (upstream && !isDirect(host) ? throughProxy(upstream, host, port) : directly(host, port));
}

async function directly(host: string, port: number): Promise<Socket> {
  const socket = connect({ host, port, lookup: vettedLookup, autoSelectFamily: true, allowHalfOpen: true });
  await once(socket, 'connect');
  return socket;
}

/** A name that is not plainly local must not lead to the host's own services. */
const vettedLookup: LookupFunction = (name, options, done) =>
  lookup(name, { ...options, all: true }, (error, found = []) => {
    const usable = found.filter(({ address }) => !isOffLimits(address) && isLoopback(address) === isLoopback(name));
    done(error ?? (usable.length > 0 ? null : new Error(`${name} leads to an address that is not allowed`)), usable);
  });

async function throughProxy(proxy: URL, host: string, port: number): Promise<Socket> {
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString('base64');
  const path = `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
  const headers = { host: path, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) };
  const [{ statusCode }, socket] = await once(
    request(proxy.origin, { method: 'CONNECT', path, headers }).end(),
    'connect',
  );
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the service's proxy answered ${statusCode}`);
}

function isIn(list: BlockList, address: string): boolean {
  return isIP(address) !== 0 && list.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}
