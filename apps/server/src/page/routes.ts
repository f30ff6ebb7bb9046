import type { Gate } from '@shellgate/gate';
import { type Caller, GateError, parseInput } from '@shellgate/protocol';
import { type Context, Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import * as z from 'zod';
import { authenticate, callerWith } from '../auth/authenticate.ts';
import { signIn, signInOf, signOut } from '../auth/sign-in.ts';
import { createThrottle } from '../auth/throttle.ts';
import { redeemTicket } from '../auth/viewing-link.ts';
import { readJson } from '../http/body.ts';
import { ASSETS } from './assets.ts';
import { activityPart } from './parts/activity.ts';
import { detailsPart } from './parts/details.ts';
import { grantsPart } from './parts/grants.ts';
import { Drawn, type PagePart } from './parts/part.ts';
import { queuePart } from './parts/queue.ts';
import { shellView } from './views/shell.ts';

const SignIn = z.strictObject({ token: z.string().trim().min(1) });
const Ticket = z.strictObject({ ticket: z.string() });

const PARTS: Readonly<Record<string, PagePart>> = {
  approvals: queuePart,
  'approvals/:id': detailsPart,
  activity: activityPart,
  grants: grantsPart,
};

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

/** Each address gives the sign-in page, which holds no data. Its script polls `parts`, and decides through the API. */
export function approvalPage(gate: Gate): Hono {
  const page = new Hono();
  const throttled = createThrottle();

  page.use('/ui/*', HEADERS, (c, next) => {
    c.header('cache-control', 'no-store');
    return next();
  });
  for (const { name, type, text } of ASSETS) {
    page.get(`/ui/assets/${name}`, (c) => c.body(text, 200, { 'content-type': `${type}; charset=utf-8` }));
  }

  page.post('/ui/sign-in', async (c) => {
    const { token } = await bodyOf(c, SignIn, 4096);
    await throttled(c, async () => onlyApprover(await callerWith(gate, token)));
    return c.json({ key: await signIn(gate, c, token) });
  });
  page.post('/ui/sign-in/viewer', async (c) => {
    const isGood = redeemTicket((await bodyOf(c, Ticket, 4096)).ticket, gate.settings.home);
    if (await signInOf(gate, c)) return c.json({});
    if (isGood) return c.json({ key: await signIn(gate, c) });
    throw new GateError('unauthenticated', 'That link was used or is too old. Run `shellgate open` again');
  });
  page.post('/ui/sign-out', async (c) => {
    await signOut(gate, c);
    return c.body(null, 204);
  });

  for (const [path, part] of Object.entries(PARTS)) {
    page.get(`/ui/${path}`, (c) => c.html(shellView(rootOf(c))));
    page.post(`/ui/parts/${path}`, async (c) => {
      const signedIn = await signInOf(gate, c);
      const isViewer = signedIn !== undefined && signedIn.token === undefined;
      const api = isViewer ? gate : gate.as(onlyApprover(await authenticate(gate, c)));
      const request = { id: c.req.param('id') ?? '', query: c.req.query(), signal: c.req.raw.signal };
      const markup = await part({ api, ...request, ...(await bodyOf(c, Drawn)) });
      return c.json({ markup: String(markup), role: isViewer ? 'viewer' : 'approver' });
    });
  }

  // Redirects are relative, so that a proxy can serve the gate below a path.
  for (const path of ['/', '/ui']) page.get(path, (c) => c.redirect('ui/approvals'));
  page.get('/ui/history', (c) => c.redirect('activity'));
  page.get('/ui/*', (c) => {
    const { pathname, search } = new URL(c.req.url);
    const view = /^\/ui\/(approvals(?:\/[\w-]+)?|activity|history|grants)\/+$/.exec(pathname)?.[1];
    return c.redirect(rootOf(c) + (view ? view + search : 'approvals'));
  });
  return page;
}

/** The way from the requested address up to /ui/. */
function rootOf(c: Context): string {
  return `./${'../'.repeat(new URL(c.req.url).pathname.split('/').length - 3)}`;
}

async function bodyOf<Schema extends z.ZodType>(
  c: Context,
  schema: Schema,
  maxBytes?: number,
): Promise<z.output<Schema>> {
  return parseInput(schema, await readJson(c, { schema, maxBytes }));
}

function onlyApprover(caller: Caller): Caller {
  if (caller.role !== 'approver') throw new GateError('forbidden', "That is an agent's token. Use the approver's");
  return caller;
}
