import type { Gate } from '@shellgate/gate';
import type { HttpHandler } from '@shellgate/mcp/http';
import type { Handler } from 'hono';
import * as z from 'zod';
import { authenticate } from './auth/authenticate.ts';
import { MIB, readJson } from './http/body.ts';

/** The SDK checks the message. The limit leaves room for a command's stdin. */
const MESSAGE = { schema: z.unknown(), maxBytes: 8 * MIB };

/** MCP over Streamable HTTP. Its SDK is loaded by the first call. */
export function mcpEndpoint(gate: Gate): Handler {
  let handler: Promise<HttpHandler> | undefined;
  return async (c) => {
    const caller = await authenticate(gate, c);
    const message = c.req.method === 'POST' ? await readJson(c, MESSAGE) : undefined;
    handler ??= import('@shellgate/mcp/http').then(({ createHttpHandler }) => createHttpHandler(gate));
    return (await handler)(c.req.raw, caller, message);
  };
}
