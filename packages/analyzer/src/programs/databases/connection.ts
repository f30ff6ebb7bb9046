import {
  ANY,
  type ArgumentType,
  type Call,
  type Claims,
  callService,
  credential,
  hostOf,
  network,
  type Stream,
  unknown,
  valued,
  type Word,
  withText,
} from '../../spec/index.ts';
import { entrusted } from '../infrastructure/remote.ts';

/**
 * Reaching a database server: at the `hosts` given, at those in connection strings among `names`, or else wherever
 * the client is set up to go.
 */
export function connects(hosts: readonly Word[], names: readonly Word[], call: Call, port?: number): Claims {
  const addresses = [...hosts.filter((host) => !host.text.startsWith('/')), ...names.flatMap(addressesIn)];
  const isOnlyAVariable = (word: Word): boolean => word.text === ANY;
  const reached = addresses.filter((address) => !isOnlyAVariable(address));
  const computed = [...hosts, ...names].filter(isOnlyAVariable);
  return [
    reached.length > 0 ? reached.map((address) => reads(address, port)) : callService(call.program),
    computed.map((word) => unknown('word', word)),
    entrusted(computed),
  ];
}

/** The sandbox leads a call to the host's loopback port by port. */
function reads(address: Word, usualPort: number | undefined): Claims {
  const { host, port } = hostOf(address);
  return network(host, 'read', port ?? (host === 'loopback' ? usualPort : undefined));
}

/** The last of these that is a number, or the server's usual port. */
export function portAmong(words: readonly Word[], usual: number): number {
  return Number(words.findLast(({ text }) => /^\d+$/.test(text))?.text ?? usual);
}

function addressesIn(name: Word): Word[] {
  const settings = [...name.text.matchAll(/\bhost(?:addr)? *= *([^\s&]*)/g)].map(([, host = '']) =>
    withText(name, host),
  );
  return /^[\w+]+:\/\/[^/]/.test(name.text) ? [name, ...settings] : settings;
}

/** The host in an environment variable, where the command itself sets it. */
export function hostIn(variable: string, call: Call): Word[] {
  const value = call.variable(variable);
  return value.source === `$${variable}` || value.text === '' ? [] : [value];
}

export const password: ArgumentType = valued((word) => [credential(word), entrusted([word])]);

export function filesOf(paths: readonly Word[], call: Call): Stream[] {
  return paths.map((file) => (file.text === '-' ? call.stdin : call.contentOf(file)));
}
