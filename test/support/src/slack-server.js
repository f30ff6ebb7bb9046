// A stand-in for Slack on loopback: the Web API methods that the gate calls, and Socket Mode, as docs.slack.dev has them.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';

const CHANNEL = 'C0GATE';
const TOKENS = { botToken: 'xoxb-stand-in', appToken: 'xapp-stand-in' };

export async function startSlack() {
  /** As the channel shows them now. */
  const messages = [];
  const ephemeral = [];
  const acknowledged = [];
  /** Statuses to answer the next calls with. */
  const failures = [];

  const methods = {
    'apps.connections.open': () => ({ url: `ws://127.0.0.1:${port}/link/?ticket=${randomUUID()}` }),
    'chat.postMessage': (message) => {
      const ts = `1700000000.${String(messages.length).padStart(6, '0')}`;
      messages.push({ ...message, ts });
      return { channel: CHANNEL, ts };
    },
    'chat.update': (change) => {
      const message = change.channel === CHANNEL && messages.find(({ ts }) => ts === change.ts);
      return message ? { ts: Object.assign(message, change).ts } : { error: 'message_not_found' };
    },
    'chat.postEphemeral': (message) => ({ message_ts: `${ephemeral.push(message)}` }),
  };

  function answer({ url, headers }, body) {
    const method = url.replace('/api/', '');
    const { blocks = '[]', ...fields } = Object.fromEntries(new URLSearchParams(body));
    const token = method === 'apps.connections.open' ? TOKENS.appToken : TOKENS.botToken;
    if (headers.authorization !== `Bearer ${token}`) return { error: 'invalid_auth' };
    if (!withinLimits(JSON.parse(blocks))) return { error: 'invalid_blocks' };
    return methods[method]?.({ ...fields, blocks: JSON.parse(blocks) }) ?? { error: 'unknown_method' };
  }

  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '');
    if (failures.length > 0) return response.writeHead(failures.shift(), { 'retry-after': '1' }).end();
    const result = answer(request, body);
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ ok: !result.error, ...result }));
  });
  const sockets = new WebSocketServer({ server }).on('connection', (socket) => {
    socket.on('message', (data) => acknowledged.push(JSON.parse(data).envelope_id));
    socket.send(JSON.stringify({ type: 'hello', num_connections: sockets.clients.size }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();

  /** Slack sends each click to any one of an app's connections. Gives the envelope's id. */
  function click(user, { ts }, { action_id, value }) {
    const container = { type: 'message', channel_id: CHANNEL, message_ts: ts };
    const actions = [{ type: 'button', block_id: 'b', action_id, value }];
    const payload = { type: 'block_actions', user: { id: user }, channel: { id: CHANNEL }, container, actions };
    const envelope = { type: 'interactive', envelope_id: randomUUID(), payload, accepts_response_payload: false };
    [...sockets.clients].at(-1).send(JSON.stringify(envelope));
    return envelope.envelope_id;
  }

  async function stop() {
    for (const socket of sockets.clients) socket.terminate();
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }

  const settings = { ...TOKENS, channel: CHANNEL, apiUrl: `http://127.0.0.1:${port}/api/` };
  return { settings, messages, ephemeral, acknowledged, failures, connections: sockets.clients, click, stop };
}

function withinLimits(blocks) {
  const fits = ({ type, text }) =>
    !text || (text.text.length > 0 && text.text.length <= (type === 'header' ? 150 : 3000));
  return blocks.length <= 50 && blocks.every(fits);
}
