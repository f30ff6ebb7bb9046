import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Server, Socket } from 'node:net';
import { attempt } from '@shellgate/protocol/attempt';
import type { Host, Variables } from '../host.ts';
import { type Dial, dialler } from '../network/dial.ts';
import { type Destination, type Endpoint, filteringProxy, relay } from '../network/proxy.ts';
import { proxyVariables, type Routes } from '../network/routes.ts';
import type { Enclosure } from './enclosure.ts';

const MAX_CONNECTIONS = 512;

/** Runs inside the session's network just long enough to open a listener there and hand it over. */
const OPEN_LISTENER = `
const server = require('node:net').createServer().listen(Number(process.argv[1]), '127.0.0.1');
server.on('listening', () => process.send('open', server, () => process.exit()));`;

/** Ways out of a session's network, open for the length of one command. */
export interface Doors {
  readonly env: Variables;
  /** Hosts that the proxy turned away. */
  readonly refused: ReadonlySet<string>;
  close(): void;
}

/** The host's loopback ports that a command may be led to: those where something listens. */
export function listeningOnHost({ loopback }: Routes): Endpoint[] {
  const ports = loopback.length > 0 ? listeningPorts('self') : new Set();
  return loopback.filter(
    ({ port }, index) => ports.has(port) && loopback.findIndex((other) => other.port === port) === index,
  );
}

/** A port where the session's own server listens stays the session's. */
export async function openDoors(
  enclosure: Enclosure,
  proxied: readonly Destination[],
  loopback: readonly Endpoint[],
  host: Host,
): Promise<Doors> {
  const dial = dialler(host.environment);
  const { server: proxy, refused } = filteringProxy(proxied, dial);
  const taken = listeningPorts(enclosure.pid);
  const [proxyDoor, ...others] = await Promise.all([
    proxied.length > 0 ? openDoor(enclosure, 0, (socket) => proxy.emit('connection', socket)) : undefined,
    ...loopback.map((destination) => shareDoor(enclosure, destination, taken, dial)),
  ]);
  return {
    env: proxyDoor ? proxyVariables(proxyDoor.port) : {},
    refused,
    close() {
      for (const door of [proxyDoor, ...others]) door?.close();
    },
  };
}

interface Door {
  readonly port: number;
  close(): void;
}

const shared = new WeakMap<Enclosure, Map<number, { door: Promise<Door | undefined>; users: number }>>();

/** Commands of one session that run side by side use the same door, which closes after the last of them. */
async function shareDoor(
  enclosure: Enclosure,
  destination: Endpoint,
  taken: ReadonlySet<number>,
  dial: Dial,
): Promise<Door | undefined> {
  const { port } = destination;
  const doors = shared.get(enclosure) ?? new Map();
  if (!doors.has(port) && taken.has(port)) return undefined;
  const entry = doors.get(port) ?? {
    door: openDoor(enclosure, port, (socket) => relay(socket, destination, dial)),
    users: 0,
  };
  shared.set(enclosure, doors.set(port, entry));
  entry.users++;
  const door = await entry.door;
  const close = () => {
    if (--entry.users > 0) return;
    doors.delete(port);
    door?.close();
  };
  return { port, close };
}

async function openDoor(
  enclosure: Enclosure,
  port: number,
  onSocket: (socket: Socket) => void,
): Promise<Door | undefined> {
  const server = await listenInside(enclosure, port);
  if (!server) return undefined;
  const sockets = new Set<Socket>();
  server.maxConnections = MAX_CONNECTIONS;
  server.on('error', () => undefined);
  server.on('connection', (socket) => {
    socket.allowHalfOpen = true;
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    onSocket(socket);
  });
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: (server.address() as { port: number }).port, close };
}

/** execa's messages cannot carry a listener, hence Node's own `spawn`. */
function listenInside(enclosure: Enclosure, port: number): Promise<Server | undefined> {
  const [program, ...args] = enclosure.enterNetworkOnly();
  const helper = spawn(program, [...args, process.execPath, '-e', OPEN_LISTENER, String(port)], {
    env: {},
    cwd: '/',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve) => {
    helper.on('message', (_, server) => resolve(server as Server));
    helper.on('close', () => resolve(undefined)).on('error', () => resolve(undefined));
  });
}

function listeningPorts(pid: number | 'self'): Set<number> {
  const tables = ['tcp', 'tcp6'].map((name) => attempt(() => readFileSync(`/proc/${pid}/net/${name}`, 'latin1')) ?? '');
  return new Set(
    [...tables.join('').matchAll(/:(\w{4}) 0+:0000 0A /g)].map(([, port = '']) => Number.parseInt(port, 16)),
  );
}
