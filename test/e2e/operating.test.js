import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { startServer } from '@shellgate/test-support/server';
import { startSlack } from '@shellgate/test-support/slack-server';
import { expect, onTestFinished, test } from 'vitest';

const PATIENT = { timeout: 60_000 };
const eventually = (read) => expect.poll(read, { timeout: 20_000 });

test('doctor finds a running server, and is not misled by one that was killed', PATIENT, async () => {
  const server = await startServer({ env: { HOME: tempFolder() } });
  onTestFinished(() => server.stop());
  const found = async () =>
    JSON.parse((await server.cli(['doctor', '--json'])).stdout).find(({ subject }) => subject === 'Server');
  expect(await found()).toMatchObject({ state: 'ok', detail: expect.stringContaining(server.url) });
  await server.stop('SIGKILL');
  expect(await found()).toMatchObject({ state: 'off' });
});

test('the built service takes a decision from Slack, and still stops cleanly', PATIENT, async () => {
  const slack = await startSlack();
  onTestFinished(slack.stop);
  const { channel, apiUrl, botToken, appToken } = slack.settings;
  const policy = { rules: [{ action: 'ask', program: 'pwd' }], slack: { channel, approvers: { U1: 'approver' } } };
  const home = tempFolder({ 'policy.yaml': JSON.stringify(policy) });
  const env = {
    SHELLGATE_SLACK_API_URL: apiUrl,
    SHELLGATE_SLACK_BOT_TOKEN: botToken,
    SHELLGATE_SLACK_APP_TOKEN: appToken,
  };
  const server = await startServer({ home, env });
  onTestFinished(() => server.stop());
  const { id } = (await server.request('POST', '/execute', { body: { command: 'pwd' } })).body;
  await eventually(() => [slack.messages.length, slack.connections.size]).toEqual([1, 1]);
  const [message] = slack.messages;
  expect(JSON.stringify(message.blocks)).toContain(`${server.url}/ui/approvals/${id}`);
  slack.click('U1', message, message.blocks.at(-1).elements[0]);
  await eventually(() => message.text).toBe('Approved by approver: completed');
  await slack.stop();
  await eventually(() => server.output.stderr).toContain("Slack's buttons do not work");
  expect(await server.stop()).toMatchObject({ exitCode: 0 });
});

test.skipIf(missing('redis-server'))(
  'a wrong store key is named, with no stack (needs redis-server)',
  PATIENT,
  async () => {
    const redis = await startRedis();
    onTestFinished(redis.stop);
    const start = (key) =>
      startServer({
        env: { SHELLGATE_STORE: 'redis', SHELLGATE_REDIS_URL: redis.url, SHELLGATE_STORE_KEY: key.repeat(32) },
      });
    await (await start('a')).stop();
    const { message } = await start('b').catch((error) => error);
    expect(message).toMatch(/shellgate: .*SHELLGATE_STORE_KEY.*signed with another key/);
    expect(message).not.toContain('stack');
  },
);

test("the package exports the policy's JSON Schema", () => {
  const packaged = createRequire(new URL('../../package.json', import.meta.url)).resolve(
    'shellgate/policy.schema.json',
  );
  expect(packaged).toContain('/dist/');
  expect(readFileSync(packaged, 'utf8')).toBe(
    readFileSync(new URL('../../docs/policy.schema.json', import.meta.url), 'utf8'),
  );
});
