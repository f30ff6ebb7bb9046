import {
  Approval,
  Checkpoint,
  Context,
  Effect,
  EvaluateRequest,
  Execution,
  ExecutionEvent,
  Finding,
  RunResult,
  Verdict,
} from '@shellgate/protocol';
import { VERSION } from '@shellgate/protocol/plain';
import * as z from 'zod';
import { PROBLEM_TYPE, Problem } from './http/problem.ts';
import type { Route } from './http/route.ts';

/** Schemas that appear inside others, and so get a name of their own. */
const SHARED = {
  Approval,
  Checkpoint,
  Context,
  Effect,
  EvaluateRequest,
  Execution,
  ExecutionEvent,
  Finding,
  Problem,
  RunResult,
  Verdict,
};

const HEALTH = {
  operationId: 'health',
  summary: 'Says that the process is alive',
  security: [],
  responses: { 200: { description: 'Alive' } },
};

const uri = (id: string) => `#/components/schemas/${id}`;

export function openApiDocument(routes: readonly Route[]): Record<string, unknown> {
  const registry = z.registry<{ id: string }>();
  const reference = (schema: z.ZodType, id: string) => {
    if (!registry.has(schema)) registry.add(schema, { id: id.replace(/^./, (first) => first.toUpperCase()) });
    return { schema: { $ref: uri(registry.get(schema)?.id ?? id) } };
  };
  for (const [id, schema] of Object.entries(SHARED)) reference(schema, id);
  const problem = { [PROBLEM_TYPE]: reference(Problem, 'Problem') };

  const paths: Record<string, object> = { '/healthz': { get: HEALTH } };
  for (const route of routes) {
    const { name, summary, body, answer } = route;
    const content = answer.content && { [answer.content.type]: reference(answer.content.schema, `${name}Response`) };
    const responses = Object.entries(answer.statuses).map(([status, description]) => [
      status,
      { description, content: Number(status) < 400 ? content : { ...content, ...problem } },
    ]);
    const path = route.path.replace(':id', '{id}');
    paths[path] = {
      ...paths[path],
      [route.method.toLowerCase()]: {
        operationId: name,
        summary,
        parameters: parametersOf(route),
        requestBody: body && {
          required: !body.optional,
          content: { 'application/json': reference(body.documented ?? body.schema, `${name}Request`) },
        },
        responses: { ...Object.fromEntries(responses), default: { description: 'Refused', content: problem } },
      },
    };
  }

  const { schemas } = z.toJSONSchema(registry, { uri, io: 'input' });
  return {
    openapi: '3.1.0',
    info: { title: 'shellgate', version: VERSION, description: 'A gate between AI agents and the shell' },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(Object.entries(schemas).map(([id, { $id, $schema, ...schema }]) => [id, schema])),
    },
  };
}

function parametersOf({ path, query, answer }: Route): object[] {
  const text = { type: 'string', minLength: 1 };
  const inQuery = Object.entries((query && z.toJSONSchema(query, { io: 'input' }).properties) ?? {});
  return [
    ...(path.includes(':id') ? [{ name: 'id', in: 'path', required: true, schema: text }] : []),
    ...(answer.keyed ? [{ name: 'Idempotency-Key', in: 'header', schema: text }] : []),
    ...inQuery.map(([name, schema]) => ({ name, in: 'query', schema })),
  ];
}
