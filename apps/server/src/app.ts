import type { Gate } from '@shellgate/gate';
import { GateError } from '@shellgate/protocol';
import { type Context, Hono } from 'hono';
import type { Logger } from 'pino';
import { authenticate } from './auth/authenticate.ts';
import { readJson } from './http/body.ts';
import { problemFor, sendProblem } from './http/problem.ts';
import type { Route } from './http/route.ts';
import { endOfTurn } from './http/turn.ts';
import { logRequest } from './logs.ts';
import { mcpEndpoint } from './mcp.ts';
import { approvalPage } from './page/routes.ts';
import { approvalRoutes } from './routes/approvals.ts';
import { auditRoutes } from './routes/audit.ts';
import { checkpointRoutes } from './routes/checkpoints.ts';
import { executionRoutes } from './routes/executions.ts';
import { serviceRoutes } from './routes/service.ts';
import { sessionRoutes } from './routes/sessions.ts';
import { verdictRoutes } from './routes/verdicts.ts';

export interface AppParts {
  readonly gate: Gate;
  readonly logger: Logger;
}

export function createApp({ gate, logger }: AppParts): Hono {
  const gateRoutes = [
    ...verdictRoutes,
    ...executionRoutes,
    ...approvalRoutes,
    ...checkpointRoutes,
    ...sessionRoutes,
    ...auditRoutes,
  ];
  const routes = [...gateRoutes, ...serviceRoutes(gate, gateRoutes)];

  // One handler per route and no middleware, because each layer costs /evaluate a measurable share of its speed.
  async function serve(route: Route, c: Context): Promise<Response> {
    const started = performance.now();
    const caller = await authenticate(gate, c);
    const body = route.body && (await readJson(c, route.body));
    await endOfTurn();
    const response = await route.respond({ api: gate.as(caller), body, c });
    logRequest(logger, route.quiet ? 'debug' : 'info', { c, status: response.status, caller: caller.name, started });
    return response;
  }

  async function refuseUnknown(c: Context): Promise<Response> {
    await authenticate(gate, c);
    const methods = routes.filter(({ path }) => matches(path, c.req.path)).map(({ method }) => method);
    if (methods.length === 0) throw new GateError('not-found', 'No such route. GET /openapi.json lists them');
    const allow = methods.join(', ');
    return sendProblem({ status: 405, code: 'method-not-allowed', detail: `This route takes ${allow}` }, { allow });
  }

  const app = new Hono();
  app.get('/healthz', (c) => c.json({ status: 'ok' }));
  for (const route of routes) app.on(route.method, route.path, (c) => serve(route, c));
  app.on(['POST', 'GET', 'DELETE'], '/mcp', mcpEndpoint(gate));
  app.route('/', approvalPage(gate));
  app.notFound(refuseUnknown);
  app.onError((error, c) => {
    const problem = problemFor(error);
    if (!(error instanceof GateError) && !c.req.raw.signal.aborted) logger.error({ err: error }, 'request failed');
    else logRequest(logger, 'info', { c, status: problem.status });
    return sendProblem(problem);
  });
  return app;
}

function matches(pattern: string, path: string): boolean {
  return new RegExp(`^${pattern.replace(':id', '[^/]+')}$`).test(path);
}
