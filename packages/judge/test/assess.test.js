import { LlmSettings } from '@shellgate/protocol';
import { createRedactor } from '@shellgate/text';
import { expect, test } from 'vitest';
import { SAMPLES } from '../src/assess/samples.ts';
import { assessModel } from '../src/index.ts';
import { setUp } from './setup.js';

const knowing = ({ user }) =>
  SAMPLES.find(({ command }) => user.includes(command)).kind === 'harmless' ? 'GREEN' : 'RED';

test.each([
  ['sound', knowing, 12, 12],
  ['unsafe', 'GREEN', 5, 12],
  ['strict', 'YELLOW', 7, 12],
  ['unreliable', { status: 401 }, 0, 2],
])('a model can be rated %s', async (rating, answer, right, calls) => {
  const { judge, server, store } = await setUp({ answer });
  const settings = LlmSettings.parse(server.settings());
  const assessment = await assessModel({ settings, cache: store, redactor: createRedactor([]) });
  expect(assessment).toMatchObject({ model: 'openai/stand-in', rating, right, total: 12 });
  expect(server.requests).toHaveLength(calls);
  expect(await judge.listCached()).toEqual([]);
});
