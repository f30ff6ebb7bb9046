import type { Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { problemFor } from './problem.ts';

const HEARTBEAT_MS = 15_000;

/** Server-sent events, each named by its `type`. Once the headers are out, a failure becomes an `error` event. */
export function sendEvents(events: AsyncIterable<{ readonly type: string }>, c: Context): Response {
  c.header('x-accel-buffering', 'no');
  return streamSSE(c, async (stream) => {
    // A comment sends the headers at once, and keeps proxies from closing a quiet stream.
    const beat = () => stream.write(':\n\n');
    const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
    try {
      await beat();
      for await (const event of events) {
        if (stream.aborted) break;
        await stream.writeSSE({ event: event.type, data: JSON.stringify(event) });
      }
    } catch (error) {
      await stream.writeSSE({ event: 'error', data: JSON.stringify(problemFor(error)) });
    } finally {
      clearInterval(heartbeat);
    }
  });
}
