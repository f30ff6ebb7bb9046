import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

/**
 * Receives webhooks on loopback and checks their signatures. `attempts` has every request, and `events` the bodies of
 * the sound ones that got a 2xx. Set `answer` to give `{ status, headers }`. After `stop()`, `start()` reuses the port.
 */
export async function startWebhookReceiver() {
  const secret = `whsec_${Buffer.from('a signing key that only tests use').toString('base64')}`;
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const attempt = { headers: request.headers, body, at: Date.now() };
    receiver.attempts.push(attempt);
    const { status, headers } = isSigned(attempt) ? receiver.answer(attempt) : { status: 401 };
    if (status < 300) receiver.events.push(JSON.parse(body));
    response.writeHead(status, headers).end();
  });

  function isSigned({ body, headers }) {
    try {
      return new Webhook(secret).verify(body, headers) !== undefined;
    } catch {
      return false;
    }
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const receiver = {
    url: `http://127.0.0.1:${port}/hook`,
    secret,
    attempts: [],
    events: [],
    answer: () => ({ status: 204 }),
    start: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return receiver;
}
