import * as z from 'zod';
import { invalidInput } from './errors.ts';

export interface Fault {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

/** Checks outside input against a schema, and names the first field at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, name = 'body'): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const { path, message } = firstFault(parsed.error);
  throw invalidInput(path.join('.') || name, message);
}

/** The same schema, several times quicker. It takes 3 ms to make, so it is for those in constant use. */
export function compiled<Schema extends z.ZodType>(schema: Schema): Schema {
  return z.compile(schema, { strict: true });
}

export function firstFault({ issues: [issue] }: z.ZodError): Fault {
  if (issue?.code === 'unrecognized_keys') {
    return { path: [...issue.path, ...issue.keys.slice(0, 1)], message: 'is not a known field' };
  }
  return issue ?? { path: [], message: 'is not valid' };
}
