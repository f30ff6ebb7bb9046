import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { startServer } from '@shellgate/test-support/server';
import { startWebhookReceiver } from '@shellgate/test-support/webhook-receiver';
import { describe, expect, onTestFinished } from 'vitest';

/** `STRESS=full` gives the full sizes; `npm test` runs a short form. */
export const FULL = process.env.STRESS === 'full';
export const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 200 });

/** Writing an agent's settings needs approval, and writing the other file does not. Both are harmless. */
const CANARIES = { YELLOW: '.claude/settings.json', GREEN: 'green.txt' };
export const marking = (colour, mark) => `echo ${mark} >> ${CANARIES[colour]}`;

export function onBothStores(suite) {
  const options = { timeout: FULL ? 1_800_000 : 180_000 };
  describe('on the embedded store', options, () => suite(() => fleet()));
  describe.skipIf(missing('redis-server'))('on Redis (needs redis-server)', options, () =>
    suite(async () => {
      const redis = await startRedis();
      onTestFinished(redis.stop);
      return fleet({ SHELLGATE_STORE: 'redis', SHELLGATE_REDIS_URL: redis.url });
    }),
  );
}

/** Two built servers that share a store, a workspace and a webhook receiver. On Redis, each has its own state folder. */
export async function fleet(store, variables) {
  const receiver = await startWebhookReceiver();
  onTestFinished(receiver.stop);
  const workspace = tempFolder(Object.fromEntries(Object.values(CANARIES).map((name) => [name, ''])));
  const first = tempFolder();
  const homes = [first, store ? tempFolder() : first];
  const env = {
    ...store,
    ...variables,
    SHELLGATE_WEBHOOK_URL: receiver.url,
    SHELLGATE_WEBHOOK_SECRET: receiver.secret,
  };
  const servers = [];
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())));

  async function start(index) {
    servers[index] = await startServer({ workspace, home: homes[index], env });
  }
  await Promise.all([start(0), start(1)]);

  /** As a careful client does, it repeats a POST that got no answer, or a 503 with its `Retry-After`. */
  async function send(n, path, options) {
    for (let attempt = n; ; attempt++) {
      const answer = await servers[attempt % 2].request('POST', path, options).catch(() => undefined);
      if (answer && answer.status !== 503) return answer;
      if (answer) expect(answer.headers.get('retry-after')).toMatch(/^\d+$/);
      await sleep(50);
    }
  }

  const audit = (...words) => servers[0].cli(['audit', ...words, '--home', ...homes], { maxBuffer: 2 ** 29 });
  return {
    servers,
    receiver,
    start,
    send,
    verify: () => audit('verify'),
    records: async () => (await audit('export')).stdout.split('\n').map((line) => JSON.parse(line)),
    /** One for each time that a command ran. */
    marks: () =>
      Object.values(CANARIES).flatMap((name) => readFileSync(join(workspace, name), 'utf8').split('\n').slice(0, -1)),
  };
}

export async function inParallel(items, width, action) {
  const queue = items.values();
  const work = async () => {
    for (const item of queue) await action(item);
  };
  await Promise.all(Array.from({ length: width }, work));
}

export function tally(items) {
  const counts = {};
  for (const item of items) counts[item] = (counts[item] ?? 0) + 1;
  return counts;
}
