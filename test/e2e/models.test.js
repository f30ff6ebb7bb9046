import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { startServer } from '@shellgate/test-support/server';
import { expect, onTestFinished, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 120_000 });

const body = { command: 'frob --all', intent: 'Frob', context: { os: 'linux', shell: 'bash', cwd: '/srv/app' } };

async function served(model, env) {
  const server = await startServer({ env: { ...model.variables('anthropic'), ...env } });
  onTestFinished(() => server.stop());
  return server;
}

async function greenModel() {
  const model = await startModelServer('GREEN');
  onTestFinished(model.close);
  return model;
}

test.skipIf(missing('redis-server'))(
  '50 identical requests cost one call, and a replica none (needs redis-server)',
  async () => {
    const [model, redis] = [await greenModel(), await startRedis()];
    onTestFinished(redis.stop);
    for (const tier of ['llm', 'cache']) {
      const replica = await served(model, { SHELLGATE_REDIS_URL: redis.url });
      const replies = await Promise.all(
        Array.from({ length: 50 }, () => replica.request('POST', '/evaluate', { body })),
      );
      expect(replies.map((reply) => reply.body.verdict)).toEqual(Array(50).fill('GREEN'));
      expect(replies.map((reply) => reply.body.tier)).toContain(tier);
      expect(model.requests).toHaveLength(1);
    }
  },
);

test('tokens reach the metrics and the audit log, whose export replays as its own baseline', async () => {
  const server = await served(await greenModel());
  await server.request('POST', '/evaluate', { body });
  const metrics = await server.request('GET', '/metrics', { token: server.tokens.approver });
  expect(metrics.body).toMatch(/tokens_total\{.*kind="input".*\} 700/);
  const { stdout: input } = await server.cli(['audit', 'export']);
  expect(JSON.parse(input).usage).toMatchObject({ inputTokens: 700, outputTokens: 30 });
  const { stdout } = await server.cli(['replay', '-', '--json', '--baseline', `${server.home}/audit`], {
    stdin: 'pipe',
    input,
  });
  expect(JSON.parse(stdout).baseline).toMatchObject({
    compared: 1,
    tightened: [{ command: 'frob --all', verdict: 'YELLOW' }],
  });
});

test('a configured price gives the cost, and a cached verdict adds none', async () => {
  const folder = tempFolder({ 'policy.yaml': 'version: 1\nllm:\n  prices: { input: 1000, output: 10000 }\n' });
  const server = await served(await greenModel(), { SHELLGATE_POLICY: `${folder}/policy.yaml` });
  for (const tier of ['llm', 'cache']) {
    expect((await server.request('POST', '/evaluate', { body })).body.tier).toBe(tier);
  }
  const metrics = (await server.request('GET', '/metrics', { token: server.tokens.approver })).body;
  expect(Number(/cost_usd_total\{.*\} (\S+)/.exec(metrics)[1])).toBeCloseTo(0.7 + 0.3);
});

test.skipIf(missing('bwrap'))('a command that the model clears runs in the sandbox (needs bwrap)', async () => {
  const server = await served(await greenModel());
  const reply = await server.request('POST', '/execute', { body: { command: 'no-such-program-here' } });
  expect(reply.body).toMatchObject({ evaluation: { verdict: 'GREEN', tier: 'llm' }, result: { confined: true } });
});
