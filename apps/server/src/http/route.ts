import { type GateApi, parseInput } from '@shellgate/protocol';
import type { Context } from 'hono';
import type { z } from 'zod';
import type { ResponseFormat } from './answers.ts';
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
  readonly answer: Omit<ResponseFormat<never>, 'send'>;
  respond(call: { api: GateApi; body: unknown; c: Context }): Promise<Response>;
}

interface RouteDefinition<Body extends z.ZodType, Query extends z.ZodObject, Value> extends Description {
  readonly body?: BodyRule<Body>;
  readonly query?: Query;
  /** For filters, which a form sends empty when they are not used. */
  readonly blanksAreAbsent?: boolean;
  readonly answer: ResponseFormat<Value>;
  handle(call: { api: GateApi; id: string; body: z.output<Body>; query: z.output<Query>; c: Context }): Promise<Value>;
}

/** The handler gets a body and a query that fit their schemas, and `undefined` where the route has no such schema. */
export function route<
  Body extends z.ZodType = z.ZodUndefined,
  Query extends z.ZodObject = z.ZodObject,
  Value = unknown,
>(definition: RouteDefinition<Body, Query, Value>): Route {
  const { body: rule, query: querySchema, blanksAreAbsent, answer, handle } = definition;
  const emptyQuery = querySchema?.safeParse({}).data;
  const given = (c: Context) =>
    Object.fromEntries(Object.entries(c.req.query()).filter(([, value]) => value !== '' || !blanksAreAbsent));
  return {
    ...definition,
    async respond({ api, body: sent, c }) {
      const body = (rule && parseInput(rule.schema, sent)) as z.output<Body>;
      const isBare = emptyQuery !== undefined && !c.req.url.includes('?');
      const query = (
        isBare ? emptyQuery : querySchema && parseInput(querySchema, given(c), 'query')
      ) as z.output<Query>;
      return answer.send(await handle({ api, id: c.req.param('id') ?? '', body, query, c }), c);
    },
  };
}
