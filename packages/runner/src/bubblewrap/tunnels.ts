import { spawn } from 'node:child_process';
import type { Server, Socket } from 'node:net';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import { type Dial, dialler } from '../network/dial.ts';
import { filteringProxy, relay } from '../network/proxy.ts';
import { proxyVariables, type Routes } from '../network/routes.ts';
import type { Namespaces } from './namespaces.ts';
import { listeningPorts, madeConnection } from './tcp.ts';

const MAX_CONNECTIONS = 512;

/** Runs inside the session's network just long enough to open a listener there and hand it over. */
const OPEN_LISTENER = `
const server = require('node:net').createServer().listen(Number(process.argv[1]), '127.0.0.1');
server.on('listening', () => process.send('open', server, () => process.exit()));`;

/** Ways out of a session's network, open for one command. */
export interface Tunnels {
  readonly env: ProcessVariables;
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
export async function openTunnels(
  namespaces: Namespaces,
  proxied: Routes['proxied'],
  loopback: Routes['loopback'],
  host: RunnerHost,
  processes: Visitor['processes'],
): Promise<Tunnels> {
  const dial = dialler(host.environment);
  const { server: proxy, refused } = filteringProxy(proxied, dial);
  const taken = listeningPorts(namespaces.pid);
  const servesDaemon = proxied.some((rule) => rule.servesDaemon);
  async function admit(socket: Socket): Promise<void> {
    socket.on('error', () => socket.destroy());
    if (servesDaemon || (await isFrom(processes, socket, namespaces))) proxy.emit('connection', socket);
    else socket.destroy();
  }
  const [proxyTunnel, ...others] = await Promise.all([
    proxied.length > 0 ? openTunnel(namespaces, 0, admit) : undefined,
    ...loopback.map((destination) => shareTunnel(namespaces, { destination, processes }, taken, dial)),
  ]);
  return {
    env: proxyTunnel ? proxyVariables(proxyTunnel.port) : {},
    refused,
    close() {
      for (const tunnel of [proxyTunnel, ...others.filter((_, index) => !loopback[index]?.lasts)]) tunnel?.close();
    },
    closeLasting() {
      for (const tunnel of others) tunnel?.close();
    },
  };
}

interface Tunnel {
  readonly port: number;
  close(): void;
}

/** A command that may pass through a tunnel. */
interface Visitor {
  readonly destination: Routes['loopback'][number];
  /** Their folders in /proc. */
  readonly processes: () => Promise<readonly string[]>;
}

const shared = new WeakMap<Namespaces, Map<number, { tunnel: Promise<Tunnel | undefined>; visitors: Set<Visitor> }>>();
const open = new WeakMap<Namespaces, Set<{ port?: number }>>();

/** Where the service itself listens in a session's network. Unknown while a tunnel is being opened. */
export function tunnelPorts(namespaces: Namespaces): number[] | undefined {
  const ports = [...(open.get(namespaces) ?? [])].map(({ port }) => port);
  return ports.every((port) => port !== undefined) ? ports : undefined;
}

/** Commands of one session that run side by side use the same tunnel, which closes after the last of them. */
async function shareTunnel(
  namespaces: Namespaces,
  visitor: Visitor,
  taken: ReadonlySet<number>,
  dial: Dial,
): Promise<Tunnel | undefined> {
  const { port } = visitor.destination;
  const tunnels = shared.get(namespaces) ?? new Map();
  if (!tunnels.has(port) && taken.has(port)) return undefined;
  const visitors: Set<Visitor> = tunnels.get(port)?.visitors ?? new Set();
  const admit = async (socket: Socket) => {
    socket.on('error', () => socket.destroy());
    const destination = await destinationFor(socket, [...visitors], namespaces);
    if (destination) relay(socket, destination, dial);
    else socket.destroy();
  };
  const entry = tunnels.get(port) ?? { tunnel: openTunnel(namespaces, port, admit), visitors };
  shared.set(namespaces, tunnels.set(port, entry));
  visitors.add(visitor);
  const tunnel = await entry.tunnel;
  const close = () => {
    if (!visitors.delete(visitor) || visitors.size > 0) return;
    tunnels.delete(port);
    tunnel?.close();
  };
  return { port, close };
}

/** The whole session can knock, but only the command that was allowed to gets in. Anyone may fetch from a registry. */
async function destinationFor(socket: Socket, visitors: readonly Visitor[], namespaces: Namespaces) {
  const isForAll = ({ destination }: Visitor) => destination.isRegistry && destination.passes === 'fetch';
  for (const { destination, processes } of visitors.filter((one) => !isForAll(one)))
    if (await isFrom(processes, socket, namespaces)) return destination;
  return visitors.find(isForAll)?.destination;
}

async function isFrom(processes: Visitor['processes'], socket: Socket, { pid }: Namespaces): Promise<boolean> {
  const folders = await processes();
  return madeConnection(pid, socket.remotePort ?? 0, socket.localPort ?? 0, folders);
}

async function openTunnel(
  namespaces: Namespaces,
  port: number,
  onSocket: (socket: Socket) => void,
): Promise<Tunnel | undefined> {
  const tunnel: { port?: number } = {};
  const all = (open.get(namespaces) ?? new Set()).add(tunnel);
  open.set(namespaces, all);
  const server = await listenInside(namespaces, port);
  if (!server) return void all.delete(tunnel);
  tunnel.port = (server.address() as { port: number }).port;
  const sockets = new Set<Socket>();
  server.maxConnections = MAX_CONNECTIONS;
  server.on('error', () => undefined);
  server.on('connection', (socket) => {
    socket.allowHalfOpen = true;
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    onSocket(socket);
  });
  const close = () => {
    all.delete(tunnel);
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: tunnel.port, close };
}

/** execa's messages cannot carry a listener, hence Node's own `spawn`. */
function listenInside(namespaces: Namespaces, port: number): Promise<Server | undefined> {
  const [program, ...args] = namespaces.enterNetworkOnly();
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
