import { McpServer } from '@modelcontextprotocol/server';
import type { GateApi } from '@shellgate/protocol';
import { VERSION } from '@shellgate/protocol/plain';
import type { ShellServerSettings } from './compatibility/settings.ts';
import { addExecuteTool } from './tools/execute.ts';
import { addOtherTools } from './tools/others.ts';

/** One client's view of the gate. */
export interface Connection {
  readonly api: GateApi;
  readonly caller: string;
  readonly settings: ShellServerSettings;
  /** `legacy` is every revision of the protocol before 2026-07-28. */
  readonly era: 'legacy' | 'modern';
}

export function createServer(connection: Connection): McpServer {
  const capabilities = { tools: { listChanged: false } };
  const server = new McpServer({ name: 'shellgate', version: VERSION }, { capabilities });
  addExecuteTool(server, connection);
  addOtherTools(server, connection);
  return server;
}
