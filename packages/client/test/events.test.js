import { expect, test } from 'vitest';
import { readEvents } from '../src/events.ts';

const message = (event, data) => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
const status = (name) => message('status', { type: 'status', execution: { status: name } });

async function read(text) {
  const events = [];
  for await (const event of readEvents(new Response(text))) events.push(event);
  return events;
}

test('a stream ends with a final status', async () => {
  expect(await read(`:\n\n${status('running')}${status('completed')}`)).toHaveLength(2);
});

test.each([
  ['stops early', status('running'), 'unavailable'],
  ['reports a refusal', message('error', { status: 404, detail: 'Gone' }), 'not-found'],
])('a stream that %s throws', async (_, text, kind) => {
  await expect(read(text)).rejects.toMatchObject({ name: 'GateError', kind });
});
