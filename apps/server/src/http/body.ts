import { GateError, invalidInput } from '@shellgate/protocol';
import type { Context } from 'hono';
import type { z } from 'zod';

export const MIB = 1024 * 1024;

/** Millions of tiny values fit in a few MiB, and would take seconds to parse and find fault with. */
const MAX_VALUES = 100_000;

export interface BodyRule<Schema extends z.ZodType = z.ZodType> {
  readonly schema: Schema;
  /** 2 MiB by default, which holds the longest command with every character escaped. */
  readonly maxBytes?: number;
  readonly optional?: boolean;
  /** The whole of what is accepted, where `schema` leaves part of the checking to the gate. */
  readonly documented?: z.ZodType;
}

/** Reads a body as JSON whatever its Content-Type says, so that a bare `curl -d` works. */
export async function readJson(c: Context, { maxBytes = 2 * MIB, optional }: BodyRule): Promise<unknown> {
  // Counting bytes as they arrive is several times slower, so it is kept for bodies that state no length.
  const length = c.req.header('content-length');
  if (Number(length) > maxBytes) throw tooLarge(`${maxBytes / 1024} KiB`);
  const text = await (length === undefined ? readCounting(c.req.raw.body, maxBytes) : c.req.text());
  if (text === '' && optional) return {};
  if (text === '') throw invalidInput('body', 'is empty. Send a JSON object');
  if (text.length > MAX_VALUES && countValues(text) > MAX_VALUES) throw tooLarge(`${MAX_VALUES} JSON values`);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message can quote the body, which may hold a secret.
    const position = /at position \d+/.exec((error as Error).message);
    throw invalidInput('body', `is not valid JSON${position ? ` ${position[0]}` : ''}`);
  }
}

async function readCounting(body: ReadableStream<Uint8Array> | null, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBytes) break;
    chunks.push(chunk);
  }
  if (size <= maxBytes) return new Blob(chunks).text();
  // The rest is thrown away as it comes, or it would block the connection's next request.
  body?.pipeTo(new WritableStream()).catch(() => {});
  throw tooLarge(`${maxBytes / 1024} KiB`);
}

function countValues(json: string): number {
  let count = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === ',' || character === '[' || character === '{')) count++;
  }
  return count;
}

function tooLarge(limit: string): GateError {
  return new GateError('too-large', `body: is over the limit of ${limit}`, { field: 'body' });
}
