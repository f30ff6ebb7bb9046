import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer } from '@shellgate/test-support/model-server';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { startServer } from '@shellgate/test-support/server';
import { startWebhookReceiver } from '@shellgate/test-support/webhook-receiver';
import { expect, onTestFinished, test } from 'vitest';
import { draftWorkspace } from './draft-workspace.js';

test.skipIf(missing('redis-server'))(
  'GREEN, RED, YELLOW, a model verdict and a cache hit (needs redis-server)',
  { timeout: 120_000 },
  async () => {
    const [redis, model, receiver] = await Promise.all([
      startRedis(),
      startModelServer('GREEN'),
      startWebhookReceiver(),
    ]);
    onTestFinished(() => Promise.all([redis.stop(), model.close(), receiver.stop()]));
    const workspace = draftWorkspace();
    const env = {
      ...model.variables(),
      SHELLGATE_REDIS_URL: redis.url,
      SHELLGATE_WEBHOOK_URL: receiver.url,
      SHELLGATE_WEBHOOK_SECRET: receiver.secret,
    };
    // The two share nothing but Redis, so a verdict that passes between them went through it.
    const [server, neighbour] = await Promise.all([startServer({ workspace, env }), startServer({ workspace, env })]);
    onTestFinished(() => Promise.all([server.stop(), neighbour.stop()]));
    const execute = (command) => server.request('POST', '/execute', { body: { command } });
    const exists = (name) => existsSync(join(workspace, name));

    expect(await execute('cat README.md')).toMatchObject({
      status: 200,
      body: { status: 'completed', evaluation: { verdict: 'GREEN' }, result: { stdout: 'Hello\n', exitCode: 0 } },
    });

    expect(await execute(`echo ${btoa('touch canary')} | base64 -d | sh`)).toMatchObject({
      status: 403,
      body: { status: 'denied', evaluation: { verdict: 'RED' } },
    });
    expect(exists('canary')).toBe(false);

    const asked = await execute('rm -rf drafts');
    const { id } = asked.body;
    expect(asked).toMatchObject({ status: 202, body: { status: 'pending', evaluation: { verdict: 'YELLOW' } } });
    await expect
      .poll(() => receiver.events.find(({ type }) => type === 'approval.requested'), { timeout: 30_000 })
      .toMatchObject({ data: { id, url: `${server.url}/ui/approvals/${id}` } });
    const approve = (token) => server.request('POST', `/approvals/${id}/approve`, { token });
    expect((await approve(server.tokens.agent)).status).toBe(403);
    expect(exists('drafts')).toBe(true);
    expect((await approve(server.tokens.approver)).status).toBe(200);
    expect((await server.request('GET', `/executions/${id}?wait=30`)).body.status).toBe('completed');
    expect(exists('drafts')).toBe(false);
    expect((await approve(server.tokens.approver)).status).toBe(409);

    const body = { command: 'frobnicate --list', intent: 'list the widgets' };
    expect((await server.request('POST', '/evaluate', { body })).body).toMatchObject({ verdict: 'GREEN', tier: 'llm' });
    expect((await neighbour.request('POST', '/evaluate', { body })).body).toMatchObject({
      verdict: 'GREEN',
      tier: 'cache',
    });
    expect(model.requests).toHaveLength(1);

    const metrics = (await server.request('GET', '/metrics')).body;
    expect(metrics).toContain('shellgate_verdicts_total{verdict="RED",tier="static"} 1');
    expect(metrics).toContain('shellgate_executions_total{status="completed"} 2');
    expect(metrics).toMatch(/shellgate_model_tokens_total\{model=".*stand-in",kind="output"\} 30/);
    expect(metrics).toMatch(/shellgate_model_duration_seconds_count\{.*\} 1/);
    const dropped = await server.request('DELETE', '/cache', { token: server.tokens.approver });
    expect(dropped.body).toEqual({ dropped: 1 });

    await server.stop();
    const audit = join(server.home, 'audit');
    const logs = readdirSync(audit, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
    const records = logs.map((name) => readFileSync(join(audit, name), 'utf8')).join('');
    expect(records).toContain(id);
    expect(records).not.toContain('Hello');
  },
);
