import { tempFolder } from '@shellgate/test-support/folders';
import { expect, test } from 'vitest';
import { loadSettings } from '../../src/config/load-settings.ts';
import { createEvaluator } from '../../src/evaluation/evaluator.ts';

const COMMANDS = ['cat a', 'touch a', 'frobnicate', 'touch /opt/a', 'rm -rf /'];
const home = tempFolder();
const saying = (verdict) => ({
  review: async () => ({ tier: 'llm', cacheKey: 'k', reply: { verdict, reason: 'r', suggestion: null } }),
});
const failing = { review: async () => ({ tier: 'fallback', cause: 'the model is down' }) };

async function colours(judge, options) {
  const evaluator = createEvaluator({ settings: loadSettings({ home, environment: {}, ...options }), judge });
  const evaluations = await Promise.all(COMMANDS.map((command) => evaluator.evaluate({ command })));
  return evaluations.map(({ verdict }) => verdict.verdict[0]).join('');
}

test.each([
  ['no model', undefined, {}, 'GGYYR'],
  ['a model decides escalations', saying('GREEN'), {}, 'GGGYR'],
  ['and is not asked about the rest', saying('RED'), {}, 'GGRYR'],
  ['it can raise the changes that it reviews', saying('RED'), { llm: { review: 'changes' } }, 'GRRRR'],
  ['it never lowers an ask', saying('GREEN'), { llm: { review: 'everything' } }, 'GGGYR'],
  ['an outage is never GREEN', failing, { llm: { review: 'everything' } }, 'YYYYR'],
  ['paranoid has reads reviewed', saying('YELLOW'), { profile: 'paranoid' }, 'YYYYR'],
  ['ci asks nobody', saying('YELLOW'), { profile: 'ci' }, 'GGRRR'],
  ['an intent can be required', saying('GREEN'), { llm: { requireIntent: true } }, 'RRRRR'],
])('%s', async (_, judge, options, expected) => expect(await colours(judge, options)).toBe(expected));
