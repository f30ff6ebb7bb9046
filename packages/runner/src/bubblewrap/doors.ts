import { spawn } from 'node:child_process';
import type { Server, Socket } from 'node:net';
import type { Host, Variables } from '../host.ts';
import { type Dial, dialler } from '../network/dial.ts';
import { type Destination, type Endpoint, filteringProxy, relay } from '../network/proxy.ts';
import { proxyVariables, type Routes } from '../network/routes.ts';
import type { Enclosure } from './enclosure.ts';
import { listeningPorts, madeConnection } from './tcp.ts';

const MAX_CONNECTIONS = 512;

/** Runs inside the session's network just long enough to open a listener there and hand it over. */
const OPEN_LISTENER = `
const server = require('node:net').createServer().listen(Number(process.argv[1]), '127.0.0.1');
server.on('listening', () => process.send('open', server, () => process.exit()));`;

/** Ways out of a session's network, open for one command. */
export interface Doors {
  readonly env: Variables;
  /** Hosts that the proxy turned away. */
  readonly refused: ReadonlySet<string>;
  /** When the command has ended. */
  close(): void;
  /** When what it left in the background has too. */
  closeLasting(): void;
}

/** The host's loopback ports that a command may be led to: those where something listens. */
export function listeningOnHost({ loopback }: Routes, own: readonly number[]): Routes['loopback'] {
  const ports = loopback.length > 0 ? listeningPorts('self') : new Set();
  return loopback.filter(
    ({ port }, index) =>
      ports.has(port) && !own.includes(port) && loopback.findIndex((other) => other.port === port) === index,
  );
}

/** A port where the session's own server listens stays the session's. */
export async function openDoors(
  enclosure: Enclosure,
  proxied: readonly Destination[],
  loopback: Routes['loopback'],
  host: Host,
  processes: Visitor['processes'],
): Promise<Doors> {
  const dial = dialler(host.environment);
  const { server: proxy, refused } = filteringProxy(proxied, dial);
  const taken = listeningPorts(enclosure.pid);
  const [proxyDoor, ...others] = await Promise.all([
    proxied.length > 0 ? openDoor(enclosure, 0, (socket) => proxy.emit('connection', socket)) : undefined,
    ...loopback.map((destination) => shareDoor(enclosure, { destination, processes }, taken, dial)),
  ]);
  return {
    env: proxyDoor ? proxyVariables(proxyDoor.port) : {},
    refused,
    close() {
      for (const door of [proxyDoor, ...others.filter((_, index) => !loopback[index]?.lasts)]) door?.close();
    },
    closeLasting() {
      for (const door of others) door?.close();
    },
  };
}

interface Door {
  readonly port: number;
  close(): void;
}

/** A command that may pass through a door. */
interface Visitor {
  readonly destination: Endpoint;
  /** Their folders in /proc. */
  readonly processes: () => Promise<readonly string[]>;
}

const shared = new WeakMap<Enclosure, Map<number, { door: Promise<Door | undefined>; visitors: Set<Visitor> }>>();
const open = new WeakMap<Enclosure, Set<{ port?: number }>>();

/** Where the service itself listens in a session's network. Unknown while a door is being opened. */
export function doorPorts(enclosure: Enclosure): number[] | undefined {
  const ports = [...(open.get(enclosure) ?? [])].map(({ port }) => port);
  return ports.every((port) => port !== undefined) ? ports : undefined;
}

/** Commands of one session that run side by side use the same door, which closes after the last of them. */
async function shareDoor(
  enclosure: Enclosure,
  visitor: Visitor,
  taken: ReadonlySet<number>,
  dial: Dial,
): Promise<Door | undefined> {
  const { port } = visitor.destination;
  const doors = shared.get(enclosure) ?? new Map();
  if (!doors.has(port) && taken.has(port)) return undefined;
  const visitors: Set<Visitor> = doors.get(port)?.visitors ?? new Set();
  const admit = async (socket: Socket) => {
    socket.on('error', () => socket.destroy());
    const destination = await destinationFor(socket, [...visitors], enclosure);
    if (destination) relay(socket, destination, dial);
    else socket.destroy();
  };
  const entry = doors.get(port) ?? { door: openDoor(enclosure, port, admit), visitors };
  shared.set(enclosure, doors.set(port, entry));
  visitors.add(visitor);
  const door = await entry.door;
  const close = () => {
    if (!visitors.delete(visitor) || visitors.size > 0) return;
    doors.delete(port);
    door?.close();
  };
  return { port, close };
}

/** The whole session can knock, but only the command that was allowed to may do more than fetch. */
async function destinationFor(socket: Socket, visitors: readonly Visitor[], { pid }: Enclosure) {
  for (const { destination, processes } of visitors.filter((one) => one.destination.passes === 'connect')) {
    if (madeConnection(pid, socket.remotePort ?? 0, destination.port, await processes())) return destination;
  }
  return visitors.find(({ destination }) => destination.passes === 'fetch')?.destination;
}

async function openDoor(
  enclosure: Enclosure,
  port: number,
  onSocket: (socket: Socket) => void,
): Promise<Door | undefined> {
  const door: { port?: number } = {};
  const all = (open.get(enclosure) ?? new Set()).add(door);
  open.set(enclosure, all);
  const server = await listenInside(enclosure, port);
  if (!server) return void all.delete(door);
  door.port = (server.address() as { port: number }).port;
  const sockets = new Set<Socket>();
  server.maxConnections = MAX_CONNECTIONS;
  server.on('error', () => undefined);
  server.on('connection', (socket) => {
    socket.allowHalfOpen = true;
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    onSocket(socket);
  });
  const close = () => {
    all.delete(door);
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: door.port, close };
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
