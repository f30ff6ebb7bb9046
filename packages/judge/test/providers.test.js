import { API_KEY, startModelServer } from '@shellgate/test-support/model-server';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { caseOf, closing, GATE_SECRET, judgeWith, setUp } from './setup.js';

afterEach(() => vi.unstubAllEnvs());

async function requestTo(provider, settings) {
  const { judge, server } = await setUp({ provider, ...settings });
  expect(await judge.review(caseOf())).toMatchObject({ tier: 'llm', reply: { verdict: 'GREEN' } });
  return server.requests[0];
}

describe.each(['openai', 'anthropic'])('%s', (provider) => {
  test('gives the verdict with its tokens and cost', async () => {
    const answer = { verdict: 'Red', reason: 'It wipes.', suggestion: 'List first.' };
    const { judge } = await setUp({ provider, answer, prices: { input: 1, cachedInput: 0.1, output: 5 } });
    expect(await judge.review(caseOf())).toMatchObject({
      reply: { ...answer, verdict: 'RED' },
      usage: {
        model: `${provider}/stand-in`,
        inputTokens: 700,
        cachedInputTokens: 500,
        outputTokens: 30,
        costUsd: 4e-4,
      },
    });
  });

  test("the model's words are redacted, on one line and short", async () => {
    const { judge } = await setUp({ provider, answer: { reason: `a\n\x1b[2J${GATE_SECRET} ${'x '.repeat(900)}` } });
    const { reason } = (await judge.review(caseOf())).reply;
    expect(reason).toMatch(/^a ‹U\+001B›.{400,500}$/);
    expect(reason).not.toContain(GATE_SECRET);
  });
});

describe('requests', () => {
  test('OpenAI gets a strict schema, store: false, and no parameter that a reasoning model rejects', async () => {
    const { body, headers } = await requestTo('openai');
    expect(Object.keys(body).sort()).toEqual(['messages', 'model', 'response_format', 'store']);
    expect(body).toMatchObject({ store: false, response_format: { json_schema: { strict: true } } });
    const { schema } = body.response_format.json_schema;
    expect(schema).toMatchObject({ required: Object.keys(schema.properties), additionalProperties: false });
    expect(headers.authorization).toBe(`Bearer ${API_KEY}`);
  });

  test('OpenAI gets limits only when they are configured', async () => {
    const { body } = await requestTo('openai', { reasoningEffort: 'low', maxOutputTokens: 900 });
    expect(body).toMatchObject({ reasoning_effort: 'low', max_completion_tokens: 900 });
  });

  test('Anthropic gets output_config, and the cache mark on the fixed block', async () => {
    const { body, headers } = await requestTo('anthropic');
    expect(Object.keys(body).sort()).toEqual(['max_tokens', 'messages', 'model', 'output_config', 'system']);
    expect(body.output_config.format.type).toBe('json_schema');
    expect(body.system[0].cache_control).toEqual({ type: 'ephemeral' });
    expect(headers).toMatchObject({ authorization: `Bearer ${API_KEY}`, 'anthropic-version': '2026-10-21' });
  });

  test('Anthropic can be made to call a tool instead', async () => {
    const { body } = await requestTo('anthropic', { replyFormat: 'tool' });
    expect(body.tool_choice).toEqual({ type: 'tool', name: 'verdict' });
    expect(body).not.toHaveProperty('output_config');
  });

  test.each([
    ['gemini', { response_format: { type: 'json_schema' } }],
    ['groq', { response_format: { type: 'json_schema' } }],
    ['deepseek', { response_format: { type: 'json_object' } }],
    ['ollama', { max_tokens: 512, temperature: 0, reasoning_effort: 'none' }],
    ['llama.cpp', { reasoning_effort: 'none', response_format: { json_schema: { name: 'verdict' } } }],
  ])('%s gets its own parameters', async (provider, parameters) => {
    const { body, system } = await requestTo(provider);
    expect(body).toMatchObject(parameters);
    expect(body).not.toHaveProperty('store');
    expect(system).toContain('JSON');
  });
});

test.each([
  ['a script of 100 lines', 'cp -r "$source/assets" build/assets\n'.repeat(100), {}, 'llm'],
  ['as many bytes that cost a token each', '7;'.repeat(1800), {}, 'fallback'],
  ['those, when the operator has made room', '7;'.repeat(1800), { maxInputBytes: 30_000 }, 'llm'],
])("Ollama's default context and %s", async (_, content, settings, tier) => {
  const { judge } = await setUp({ provider: 'ollama', ...settings });
  expect(await judge.review(caseOf({ scripts: [{ path: '/srv/app/build.sh', content }] }))).toMatchObject({ tier });
});

describe('keys', () => {
  test.each(['openai', 'anthropic', 'deepseek', 'ollama'])(
    'no ambient value reaches %s elsewhere',
    async (provider) => {
      const names =
        'OPENAI_API_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN DEEPSEEK_API_KEY';
      for (const name of names.split(' ')) vi.stubEnv(name, 'ambient');
      vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'Authorization: Bearer ambient\nX-Proxy-Key: ambient');
      vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'X-Proxy-Key: ambient');
      expect(JSON.stringify(await requestTo(provider, { apiKey: undefined }))).not.toContain('ambient');
    },
  );

  test("the backup does not get the first provider's key", async () => {
    const second = await closing(startModelServer());
    const backup = { ...second.settings('anthropic'), apiKey: undefined };
    const { judge } = await setUp({ answer: { status: 401 }, backup });
    expect(await judge.review(caseOf())).toMatchObject({ tier: 'llm', usage: { model: 'anthropic/stand-in' } });
    expect(JSON.stringify(second.requests)).not.toContain(API_KEY);
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await closing(startModelServer());
    const { judge } = await setUp({ answer: { status: 307, headers: { location: elsewhere.url } } });
    expect((await judge.review(caseOf())).cause).toContain('redirects');
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('settings', () => {
  test('no provider means no judge', () => expect(judgeWith({})).toBeUndefined());

  test.each([
    [{ provider: 'groq' }, 'SHELLGATE_LLM_API_KEY: is needed for groq; GROQ_API_KEY works too'],
    [{ provider: 'ollama' }, 'SHELLGATE_LLM_MODEL: is needed for ollama'],
    [{ provider: 'openai', apiKey: 'two words' }, 'SHELLGATE_LLM_API_KEY: holds a space'],
    [{ provider: 'openai', baseUrl: 'http://a:b@127.0.0.1:1' }, 'SHELLGATE_LLM_BASE_URL: must not hold'],
    [{ provider: 'openai', apiKey: 'k', replyFormat: 'tool' }, 'llm.replyFormat: openai has no "tool"'],
    [{ provider: 'openai', apiKey: 'k', backup: { provider: 'groq' } }, 'SHELLGATE_LLM_BACKUP_API_KEY: is needed'],
  ])('%j is refused by name', (settings, message) => {
    vi.stubEnv('GROQ_API_KEY', '');
    vi.stubEnv('OPENAI_API_KEY', 'of-another-vendor');
    expect(() => judgeWith(settings)).toThrow(message);
  });
});
