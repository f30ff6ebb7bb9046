// Checks each webhook's signature, drops repeats and prints what waits for a person.
// Usage: SHELLGATE_WEBHOOK_SECRET=whsec_… node webhook-receiver.js 7301
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

const webhook = new Webhook(process.env.SHELLGATE_WEBHOOK_SECRET);
const seen = new Set();

const server = createServer(async (request, response) => {
  let event;
  try {
    event = webhook.verify(await text(request), request.headers);
  } catch {
    return response.writeHead(401).end();
  }
  const id = request.headers['webhook-id'];
  if (!seen.has(id) && event.type === 'approval.requested') {
    const { command, intent, evaluation, url } = event.data;
    console.log({ command, intent, reason: evaluation.reason, decideAt: url });
  }
  seen.add(id);
  // This only says "received". To decide, call approve or reject with an approver's token.
  response.writeHead(204).end();
});
server.listen(process.argv[2] ?? 7301, '127.0.0.1', () => {
  console.log(`Set SHELLGATE_WEBHOOK_URL=http://127.0.0.1:${server.address().port}`);
});
