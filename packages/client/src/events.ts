import type { ExecutionEvent } from '@shellgate/protocol';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { errorFromProblem, unavailable } from './failures.ts';

/** The events of one execution. A stream that stops short of a final status is an error, never a quiet end. */
export async function* readEvents(response: Response, signal?: AbortSignal): AsyncIterable<ExecutionEvent> {
  const messages = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  let last: ExecutionEvent | undefined;
  try {
    for await (const { event, data } of messages ?? []) {
      if (event === 'error') throw errorFromProblem(JSON.parse(data));
      last = JSON.parse(data) as ExecutionEvent;
      yield last;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw unavailable('The event stream broke off', error);
  }
  if (last?.type !== 'status' || ['pending', 'running'].includes(last.execution.status)) {
    throw unavailable('The event stream stopped before the execution ended');
  }
}
