import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Gate } from '@shellgate/gate';
import { Resources } from '@shellgate/gate/internal';
import { openGate } from '@shellgate/gate/open-gate';
import type { Settings } from '@shellgate/protocol';
import { createApp } from './app.ts';
import { createLogger } from './logs.ts';

/** The page of the resident gate. Only approvers' tokens work here, so nothing can be submitted or run. */
export async function startPage() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  let gate: Gate | undefined;
  return {
    url,
    async show(settings: Settings, onVisit: (visitor: 'approver' | 'anyone') => void) {
      const earlier = gate;
      gate = openGate(new Resources({ ...settings, server: { ...settings.server, publicUrl: url } }));
      const { tokens } = gate;
      async function authenticate(token: string) {
        const caller = await tokens.authenticate(token);
        if (caller?.role !== 'approver') return undefined;
        onVisit('approver');
        return caller;
      }
      const app = createApp({ gate: { ...gate, tokens: { ...tokens, authenticate } }, logger: createLogger(settings) });
      server.removeAllListeners('request').on('request', getRequestListener(app.fetch));
      server.on('request', () => onVisit('anyone'));
      await earlier?.close();
    },
    async close() {
      server.close().closeAllConnections();
      await gate?.close();
    },
  };
}
