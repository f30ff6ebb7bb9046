import type { Gate } from '@shellgate/gate';
import { type Caller, GateError, parseInput } from '@shellgate/protocol';
import { type Context, Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { z } from 'zod';
import { authenticate, callerWith } from '../auth/authenticate.ts';
import { signIn, signOut } from '../auth/sign-in.ts';
import { createThrottle } from '../auth/throttle.ts';
import { readJson } from '../http/body.ts';
import { sendEvents } from '../http/event-stream.ts';
import { ASSETS } from './assets.ts';
import { cardView } from './views/card.ts';
import { grantsView, historyView, queueView } from './views/lists.ts';
import { shellView } from './views/shell.ts';

const SignIn = z.strictObject({ token: z.string().trim().min(1) });
const HISTORY_LENGTH = 50;

const HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

/** Each address gives the sign-in page, which holds no data. Its script fetches `parts`, and decides through the API. */
export function approvalPage(gate: Gate): Hono {
  const page = new Hono();
  const throttled = createThrottle();
  const approver = async (c: Context) => gate.as(onlyApprover(await authenticate(gate, c)));

  page.use('/ui/*', HEADERS, (c, next) => {
    c.header('cache-control', 'no-store');
    return next();
  });
  page.get('/', (c) => c.redirect('ui/approvals'));
  page.get('/ui', (c) => c.redirect('ui/approvals'));
  page.get('/ui/', (c) => c.redirect('approvals'));
  for (const path of ['/ui/approvals', '/ui/history', '/ui/grants']) page.get(path, (c) => c.html(shellView('./')));
  page.get('/ui/approvals/:id', (c) => c.html(shellView('../')));
  for (const { name, type, text } of ASSETS) {
    page.get(`/ui/assets/${name}`, (c) => c.body(text, 200, { 'content-type': `${type}; charset=utf-8` }));
  }

  page.post('/ui/sign-in', async (c) => {
    const { token } = parseInput(SignIn, await readJson(c, { schema: SignIn, maxBytes: 4096 }));
    await throttled(c, async () => onlyApprover(await callerWith(gate, token)));
    return c.json({ key: signIn(c, token) });
  });
  page.post('/ui/sign-out', async (c) => {
    await approver(c);
    signOut(c);
    return c.body(null, 204);
  });

  page.get('/ui/parts/approvals', async (c) => c.html(queueView(await (await approver(c)).listApprovals())));
  page.get('/ui/parts/approvals/:id', async (c) => {
    const api = await approver(c);
    return c.html(cardView(await api.getApproval(c.req.param('id'))));
  });
  page.get('/ui/parts/history', async (c) => {
    const api = await approver(c);
    return c.html(historyView(await api.listApprovals({ view: 'history', limit: HISTORY_LENGTH }), HISTORY_LENGTH));
  });
  page.get('/ui/parts/grants', async (c) => {
    const api = await approver(c);
    return c.html(grantsView(await api.listGrants(), await api.listSessions()));
  });
  page.get('/ui/changes', async (c) => {
    await approver(c);
    return sendEvents(changes(gate, c.req.raw.signal), c);
  });
  return page;
}

function onlyApprover(caller: Caller): Caller {
  if (caller.role !== 'approver') throw new GateError('forbidden', "That is an agent's token. Use the approver's");
  return caller;
}

/** Says only that something changed, so a stream that outlives its sign-in gives nothing away. */
async function* changes(gate: Gate, signal: AbortSignal): AsyncIterable<{ type: 'change' }> {
  let stopListening = () => {};
  const source = new ReadableStream<{ type: 'change' }>({
    start(queue) {
      stopListening = gate.on('execution', () => queue.desiredSize && queue.enqueue({ type: 'change' }));
    },
  });
  try {
    yield* source.pipeThrough(new TransformStream(), { signal });
  } finally {
    stopListening();
  }
}
