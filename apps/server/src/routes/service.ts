import type { Gate } from '@shellgate/gate';
import { GateError, GateInfo } from '@shellgate/protocol';
import * as z from 'zod';
import { json } from '../http/answers.ts';
import { type Route, route } from '../http/route.ts';
import { createMetrics } from '../metrics.ts';
import { openApiDocument } from '../openapi.ts';

/** The routes about the service itself. The OpenAPI document covers them and `otherRoutes`. */
export function serviceRoutes(gate: Gate, otherRoutes: readonly Route[]): Route[] {
  const metrics = createMetrics(gate);
  let document: Record<string, unknown> | undefined;

  const routes: Route[] = [
    route({
      name: 'info',
      method: 'GET',
      path: '/info',
      summary: 'Shows the platform, the workspaces and what is switched on',
      answer: json(GateInfo),
      handle: ({ api }) => api.info(),
    }),
    route({
      name: 'ready',
      method: 'GET',
      path: '/readyz',
      summary: 'Says whether executions can be taken now; 503 names what stands in the way',
      quiet: true,
      answer: json(z.object({ status: z.string() })),
      async handle() {
        const obstacles = await gate.obstacles();
        if (obstacles.length > 0) throw new GateError('unavailable', obstacles.join('; '));
        return { status: 'ready' };
      },
    }),
    route({
      name: 'metrics',
      method: 'GET',
      path: '/metrics',
      summary: "Metrics in Prometheus's text format",
      quiet: true,
      answer: {
        statuses: { 200: 'Success' },
        content: { type: 'text/plain', schema: z.string() },
        send: (text: string, c) => c.body(text, 200, { 'content-type': metrics.contentType }),
      },
      handle: () => metrics.metrics(),
    }),
    route({
      name: 'openApi',
      method: 'GET',
      path: '/openapi.json',
      summary: 'This document',
      answer: json(z.record(z.string(), z.unknown())),
      handle: async () => (document ??= openApiDocument([...otherRoutes, ...routes])),
    }),
  ];
  return routes;
}
