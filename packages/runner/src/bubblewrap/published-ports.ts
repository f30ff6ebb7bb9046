import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import type { PublishedPort } from '@shellgate/protocol';
import { isTrustedPort } from '../network/trusted-ports.ts';
import type { Namespaces } from './namespaces.ts';
import { listeningPorts } from './tcp.ts';
import { tunnelPorts } from './tunnels.ts';

const POLL_MS = 250;
const MAX_PUBLISHED = 64;

/** Runs inside the session's network, and joins each connection that it is handed to a port there. */
const JOIN = `
process.on('disconnect', () => process.exit()).on('message', (port, outer) => {
  if (!outer) return;
  outer.allowHalfOpen = true;
  const loopback = [{ address: '127.0.0.1', family: 4 }, { address: '::1', family: 6 }];
  const lookup = (_name, _options, done) => setImmediate(done, null, loopback);
  const inner = require('node:net').connect({ port, lookup, autoSelectFamily: true, allowHalfOpen: true });
  require('node:stream').pipeline(outer, inner, outer, () => inner.destroy());
});`;

/** Makes each port that a session listens on appear on the host's loopback. */
export class PublishedPorts {
  readonly #namespaces: Namespaces;
  readonly #reserved: readonly number[];
  readonly #servers = new Map<number, Promise<Server | undefined>>();
  /** A server that restarts keeps its address. */
  readonly #hostPorts = new Map<number, number>();
  #helper: ChildProcess | undefined;
  #timer: NodeJS.Timeout | undefined;
  #watchers = 0;

  constructor(namespaces: Namespaces, reserved: readonly number[]) {
    this.#namespaces = namespaces;
    this.#reserved = reserved;
    void namespaces.ended.then(() => {
      this.#update();
      this.#helper?.kill('SIGKILL');
    });
  }

  /** Where the session's own processes listen, as numbered inside. */
  inside(): number[] {
    const tunnels = tunnelPorts(this.#namespaces);
    if (!this.#namespaces.isOpen()) return [];
    if (!tunnels) return [...this.#servers.keys()];
    return [...listeningPorts(this.#namespaces.pid)].filter((port) => !tunnels.includes(port)).sort((a, b) => a - b);
  }

  /** As of the last look, a moment ago. */
  known(): PublishedPort[] {
    return [...this.#servers.keys()].flatMap((port) => {
      const hostPort = this.#hostPorts.get(port);
      return hostPort === undefined ? [] : [{ port, hostPort, url: `http://127.0.0.1:${hostPort}` }];
    });
  }

  async current(): Promise<PublishedPort[]> {
    this.#update();
    await Promise.all(this.#servers.values());
    return this.known();
  }

  /** Keeps the host's side up to date, until the returned function is called. */
  watch(): () => void {
    if (this.#watchers++ === 0) this.#timer = setInterval(() => this.#update(), POLL_MS).unref();
    return () => {
      if (--this.#watchers > 0) return;
      clearInterval(this.#timer);
      if (this.#servers.size > 0) this.#update();
    };
  }

  #update(): void {
    const ports = this.inside().slice(0, MAX_PUBLISHED);
    for (const [port, server] of this.#servers) {
      if (!ports.includes(port) && this.#servers.delete(port)) void server.then((open) => open?.close());
    }
    for (const port of ports) if (!this.#servers.has(port)) this.#servers.set(port, this.#publish(port));
  }

  async #publish(port: number): Promise<Server | undefined> {
    // The host's server may listen on the IPv6 loopback alone, and clients that say `localhost` would reach either.
    const taken = listeningPorts('self');
    const wanted = [this.#hostPorts.get(port) ?? port].filter(
      (one) => !taken.has(one) && !isTrustedPort(one) && !this.#reserved.includes(one),
    );
    this.#hostPorts.delete(port);
    for (const candidate of [...wanted, 0]) {
      const server = createServer({ pauseOnConnect: true }, (socket) => this.#join(socket, port)).unref();
      if (!(await once(server.listen(candidate, '127.0.0.1'), 'listening').catch(() => undefined))) continue;
      this.#hostPorts.set(port, (server.address() as AddressInfo).port);
      return server.on('error', () => undefined);
    }
    return undefined;
  }

  /** execa's messages cannot carry a socket, hence Node's own `spawn`. */
  #join(socket: Socket, port: number): void {
    socket.on('error', () => socket.destroy());
    if (!this.#namespaces.isOpen()) return void socket.destroy();
    if (!this.#helper?.connected) {
      const [program, ...args] = this.#namespaces.enterNetworkOnly();
      this.#helper = spawn(program, [...args, process.execPath, '-e', JOIN], {
        env: {},
        cwd: '/',
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      }).on('error', () => undefined);
    }
    this.#helper.send(port, socket, (error) => error && socket.destroy());
  }
}
