import { type GateApi, parseInput } from '@shellgate/protocol';
import type { Context } from 'hono';
import type { z } from 'zod';
import type { Answer } from './answers.ts';
import type { BodyRule } from './body.ts';

interface Description {
  readonly name: string;
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly path: string;
  readonly summary: string;
  /** Called so often that a success is logged only at debug level. */
  readonly quiet?: boolean;
}

/** One row of the table from which both the app and the OpenAPI document are made. */
export interface Route extends Description {
  readonly body?: BodyRule;
  readonly query?: z.ZodObject;
  readonly answer: Omit<Answer<never>, 'send'>;
  respond(call: { api: GateApi; body: unknown; c: Context }): Promise<Response>;
}

interface Definition<Body extends z.ZodType, Query extends z.ZodObject, Value> extends Description {
  readonly body?: BodyRule<Body>;
  readonly query?: Query;
  readonly answer: Answer<Value>;
  /** `body` is still unchecked: the gate checks what it is handed, and doing that twice would cost speed. */
  handle(call: { api: GateApi; id: string; body: z.output<Body>; query: z.output<Query>; c: Context }): Promise<Value>;
}

export function route<Body extends z.ZodType, Query extends z.ZodObject, Value>(
  definition: Definition<Body, Query, Value>,
): Route {
  return {
    ...definition,
    async respond({ api, body, c }) {
      const query = (definition.query && parseInput(definition.query, c.req.query(), 'query')) as z.output<Query>;
      const id = c.req.param('id') ?? '';
      return definition.answer.send(await definition.handle({ api, id, body: body as z.output<Body>, query, c }), c);
    },
  };
}
