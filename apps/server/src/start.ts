import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { createGate, type Gate, type GateOptions, loadSettings } from '@shellgate/gate';
import { invalidInput, type ServerSettings } from '@shellgate/protocol';
import { createApp } from './app.ts';
import { createLogger, logEvents } from './logs.ts';

export interface RunningServer {
  /** Where this machine reaches the service. */
  readonly url: string;
  readonly gate: Gate;
  readonly tokens: Awaited<ReturnType<Gate['tokens']['ensureDefaults']>>;
  stop(): Promise<void>;
}

/** How long answers that are under way get, before and after the gate closes. */
const GRACE_MS = 1500;
/** Longer than common proxies keep an idle connection, so that they never write to one just closed. */
const KEEP_ALIVE_MS = 65_000;

export async function startServer(options: GateOptions): Promise<RunningServer> {
  const settings = loadSettings(options);
  // The port is bound first: links need its number, and a failed start must not use up the approver's one-time token.
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const address = await listen(server, settings.server);
  const url = localUrl(address);
  const early: Parameters<ReturnType<typeof getRequestListener>>[] = [];
  server.on('request', (...exchange) => early.push(exchange));

  let gate: Gate | undefined;
  try {
    const { publicUrl = url } = settings.server;
    gate = createGate({ ...options, server: { ...settings.server, port: address.port, publicUrl } });
    const logger = createLogger(settings);
    logEvents(gate, logger);
    const listener = getRequestListener(createApp({ gate, logger }).fetch);
    await gate.start();
    const tokens = await gate.tokens.ensureDefaults();

    server.removeAllListeners('request').on('request', listener);
    for (const exchange of early.splice(0)) listener(...exchange);
    logger.info({ url }, 'listening');
    return { url, gate, tokens, stop: () => stop(server, gate).then(() => logger.info('stopped')) };
  } catch (error) {
    server.closeAllConnections();
    await stop(server, gate);
    throw error;
  }
}

async function listen(server: Server, { host, port }: ServerSettings): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), 'listening');
    return server.address() as AddressInfo;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw invalidInput('port', `${port} is already in use. Choose another with --port`);
    if (code === 'EACCES') throw invalidInput('port', `this user may not listen on ${port}`);
    throw invalidInput('host', `cannot listen on ${host} (${code})`);
  }
}

function localUrl({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

async function stop(server: Server, gate?: Gate): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const sweeper = setInterval(() => server.closeIdleConnections(), 20);
  const drained = () => Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
  try {
    await drained();
    await gate?.close();
    await drained();
  } finally {
    clearInterval(sweeper);
    server.closeAllConnections();
  }
}
