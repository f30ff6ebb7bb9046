import { randomUUID } from 'node:crypto';
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  isInitializeRequest,
  isLegacyRequest,
  localhostAllowedHostnames,
  originValidationResponse,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { Gate } from '@shellgate/gate';
import { type Caller, GateError, invalidInput } from '@shellgate/protocol';
import { LRUCache } from 'lru-cache';
import { shellServerSettings } from './compatibility/settings.ts';
import { type Connection, createServer } from './server.ts';

/** Takes a request that is already authenticated, with its body parsed. */
export type HttpHandler = (request: Request, caller: Caller, parsedBody: unknown) => Promise<Response>;

const MAX_SESSIONS = 1000;
const IDLE_MS = 24 * 3_600_000;

export function createHttpHandler(gate: Gate): HttpHandler {
  const { host, publicUrl } = gate.settings.server;
  const hostnames = [...localhostAllowedHostnames(), host, ...(publicUrl ? [new URL(publicUrl).hostname] : [])];
  const settings = shellServerSettings(process.env);
  const serverFor = (caller: Caller, era: Connection['era']) =>
    createServer({ api: gate.as(caller), caller: caller.name, settings, era });
  // Before the 2026 revision, a client can be asked, and can cancel, only within a session.
  const sessions = new LRUCache<string, WebStandardStreamableHTTPServerTransport>({
    max: MAX_SESSIONS,
    ttl: IDLE_MS,
    updateAgeOnGet: true,
    dispose: (transport) => void transport.close(),
  });
  const keyOf = (caller: Caller, id: string) => JSON.stringify([caller, id]);

  async function sessionFor(request: Request, caller: Caller, body: unknown) {
    const id = request.headers.get('mcp-session-id');
    if (id !== null) {
      const transport = sessions.get(keyOf(caller, id));
      if (transport) return transport;
      throw new GateError('not-found', 'That MCP session has ended. Initialize a new one');
    }
    if (!isInitializeRequest(body)) throw invalidInput('Mcp-Session-Id', 'is missing. Send `initialize` first');
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (opened): void => void sessions.set(keyOf(caller, opened), transport),
      onsessionclosed: (closed) => void sessions.delete(keyOf(caller, closed)),
    });
    await serverFor(caller, 'legacy').connect(transport);
    return transport;
  }

  return async (request, caller, parsedBody) => {
    const refusal = hostHeaderValidationResponse(request, hostnames) ?? originValidationResponse(request, hostnames);
    if (refusal) return refusal;
    // Nothing is sent outside a call, so there is no stream to listen to.
    if (request.method === 'GET') return new Response(null, { status: 405, headers: { allow: 'POST, DELETE' } });
    if (await isLegacyRequest(request, parsedBody)) {
      return (await sessionFor(request, caller, parsedBody)).handleRequest(request, { parsedBody });
    }
    return createMcpHandler(() => serverFor(caller, 'modern'), { legacy: 'reject' }).fetch(request, { parsedBody });
  };
}
