import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type Server, type ServerResponse } from 'node:http';
import { type Duplex, finished, pipeline } from 'node:stream';
import { type Dial, isOffLimits } from './dial.ts';

const MAX_REFUSALS_KEPT = 10;

/** One way out of the sandbox. */
export interface ProxyRule {
  readonly host: string;
  /** Any, when left out. */
  readonly port?: number;
  /** `fetch` passes plain HTTP GET and HEAD only. `connect` passes any bytes, which TLS needs. */
  readonly passes: 'fetch' | 'connect';
}

export type ProxyTarget = Required<ProxyRule>;

export function endpointOf({ hostname, port, protocol }: URL): ProxyTarget {
  const secure = protocol === 'https:';
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (secure ? 443 : 80)),
    passes: secure ? 'connect' : 'fetch',
  };
}

/** An HTTP proxy that lets through the given destinations alone. `refused` names the hosts that it turned away. */
export function filteringProxy(
  allowed: readonly ProxyRule[],
  dial: Dial,
): { server: Server; refused: ReadonlySet<string> } {
  const refused = new Set<string>();
  const admit = (address: string): ProxyTarget | undefined => {
    if (!URL.canParse(address)) return undefined;
    const { host, port } = endpointOf(new URL(address));
    const matches = allowed.filter((one) => one.host === host && (one.port ?? port) === port && !isOffLimits(host));
    if (matches.length > 0)
      return { host, port, passes: matches.some(({ passes }) => passes === 'connect') ? 'connect' : 'fetch' };
    if (refused.size < MAX_REFUSALS_KEPT) refused.add(host);
    return undefined;
  };
  const onRequest = (incoming: IncomingMessage, response: ServerResponse) => {
    const endpoint = admit(incoming.url ?? '');
    if (!endpoint) return refuse(response, 'this host');
    const { pathname, search, host } = new URL(incoming.url ?? '');
    incoming.headers.host = host;
    incoming.url = pathname + search;
    return forward(incoming, response, endpoint, dial);
  };
  const server = createServer(onRequest).on('connect', ({ url }: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    const endpoint = admit(`https://${url}`);
    if (!endpoint) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    socket.unshift(head);
    relay(socket, endpoint, dial);
  });
  return { server, refused };
}

/** Carries one connection to a fixed endpoint. */
export function relay(socket: Duplex, endpoint: ProxyTarget, dial: Dial): void {
  socket.on('error', () => socket.destroy());
  if (endpoint.passes === 'fetch') {
    createServer((incoming, response) => forward(incoming, response, endpoint, dial)).emit('connection', socket);
    return;
  }
  dial(endpoint.host, endpoint.port).then(
    (outgoing) => pipeline(socket, outgoing, socket, () => outgoing.destroy()),
    () => socket.destroy(),
  );
}

async function forward(
  incoming: IncomingMessage,
  response: ServerResponse,
  endpoint: ProxyTarget,
  dial: Dial,
): Promise<void> {
  const { method = 'GET', url: path, headers } = incoming;
  const hasBody = headers['transfer-encoding'] !== undefined || Number(headers['content-length'] ?? 0) > 0;
  if (endpoint.passes === 'fetch' && (hasBody || !['GET', 'HEAD'].includes(method)))
    return refuse(response, 'anything but GET and HEAD');
  try {
    const socket = await dial(endpoint.host, endpoint.port);
    finished(response, () => socket.destroy());
    const outgoing = request({
      method,
      path,
      headers: { ...headers, connection: 'close' },
      createConnection: () => socket,
    });
    const [answer]: IncomingMessage[] = await once(incoming.pipe(outgoing.on('error', () => undefined)), 'response');
    const { connection: _, ...kept } = answer?.headers ?? {};
    if (answer) pipeline(answer, response.writeHead(answer.statusCode ?? 502, kept), () => undefined);
  } catch (error) {
    if (response.headersSent) response.destroy();
    else response.writeHead(502).end(`${(error as Error).message}\n`);
  }
}

function refuse(response: ServerResponse, what: string): void {
  response.writeHead(403, { 'content-type': 'text/plain' }).end(`shellgate's sandbox does not allow ${what}.\n`);
}
