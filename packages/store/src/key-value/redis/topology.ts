// All of the gate's keys are on one primary, so a plain connection to it serves every topology. ioredis's own Sentinel
// and Cluster clients do not tell how many replicas could take over, which the step before a run must know.
import { isIP } from 'node:net';
import type { RedisEndpoint, RedisUrl } from '@shellgate/protocol/plain';
import type { Redis, RedisOptions } from 'ioredis';
import { RedisConnection } from './connection.ts';
import { askClusterNode, askSentinel, type Layout } from './discovery.ts';

const RECHECK_MS = 1000;
const MAX_PEERS = 5;

const nameOf = ({ host, port }: RedisEndpoint) => `${host}:${port}`;

/** Finds the primary, and moves connections to the next one after a failover. */
export class Topology {
  readonly #url: RedisUrl;
  readonly #toPrimary: RedisConnection[] = [];
  readonly #toPeers = new Map<string, RedisConnection>();
  #layout: Layout | undefined;
  #asking: Promise<Layout> | undefined;
  #recheck: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(url: RedisUrl) {
    this.#url = url;
  }

  connectToPrimary(): RedisConnection {
    const { topology, endpoints, db } = this.#url;
    const connection = new RedisConnection(async () => ({
      ...this.#optionsFor(topology === 'single' ? endpoints[0] : (await this.#discover()).primary),
      db,
    }));
    this.#toPrimary.push(connection);
    return connection;
  }

  /** A primary lists only the replicas that are connected to it. Sentinels and clusters know of the others too. */
  async countReplicas(primary: Redis): Promise<number> {
    if (this.#url.topology !== 'single') return (this.#layout ?? (await this.#discover())).replicas;
    return (await primary.info('replication')).match(/^slave\d+:.*state=online/gm)?.length ?? 0;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#recheck);
    await Promise.all([...this.#toPrimary, ...this.#toPeers.values()].map((connection) => connection.close()));
  }

  #discover(): Promise<Layout> {
    if (this.#isClosed) return Promise.reject(new Error('it is closed'));
    // A primary that has been replaced may go on answering, so an error cannot be waited for.
    this.#recheck ??= setInterval(() => this.#discover().catch(() => {}), RECHECK_MS).unref();
    this.#asking ??= this.#askPeers().finally(() => {
      this.#asking = undefined;
    });
    return this.#asking;
  }

  async #askPeers(): Promise<Layout> {
    const known = [...this.#url.endpoints, ...(this.#layout?.peers.slice(0, MAX_PEERS) ?? [])];
    const peers = new Map(known.map((peer) => [nameOf(peer), peer]));
    for (const [name, connection] of this.#toPeers) {
      if (!peers.has(name) && this.#toPeers.delete(name)) void connection.close();
    }
    const layout = await Promise.any([...peers.values()].map((peer) => this.#ask(peer))).catch(
      ({ errors: [first] }) => {
        throw new Error(
          `no ${this.#url.service ? 'sentinel' : 'node'} names the primary: ${(first.cause ?? first).message}`,
        );
      },
    );
    if (this.#layout && nameOf(layout.primary) !== nameOf(this.#layout.primary)) {
      for (const connection of this.#toPrimary) connection.drop();
    }
    this.#layout = layout;
    return layout;
  }

  #ask(peer: RedisEndpoint): Promise<Layout> {
    const { service, options } = this.#url;
    const login = service && { username: options.sentinelUsername, password: options.sentinelPassword };
    const connection =
      this.#toPeers.get(nameOf(peer)) ?? new RedisConnection(async () => ({ ...this.#optionsFor(peer), ...login }));
    this.#toPeers.set(nameOf(peer), connection);
    return connection.use((redis) => (service ? askSentinel(redis, service) : askClusterNode(redis, peer)));
  }

  /** Node sends no server name unless it is told to. A server that is known only by its address gets the URL's. */
  #optionsFor({ host, port }: RedisEndpoint): RedisOptions {
    const { tls, username, password, endpoints, options } = this.#url;
    const servername = options.servername ?? [host, endpoints[0].host].find((name) => !isIP(name));
    const family = options.family ? Number(options.family) : undefined;
    const { connectionName } = options;
    return { host, port, username, password, family, connectionName, tls: tls ? { servername } : undefined };
  }
}
