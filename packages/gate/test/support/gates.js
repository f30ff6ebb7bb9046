import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAudit } from '@shellgate/store';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { describe, expect, onTestFinished } from 'vitest';
import { createGate } from '../../src/index.ts';

export const STORE_KEY = 'the-key-that-replicas-share';
export const PATIENT = { timeout: 60_000 };
export const eventually = (read) => expect.poll(read, { timeout: 20_000 });

/** An agent's settings are "what runs later", so this harmless canary needs approval. Each run adds a line. */
export const CANARY = '.claude/settings.json';
export const RISKY = `echo ran >> ${CANARY}`;

/** Runs a suite once on each store. `setUp` gives a fresh deployment. */
export function onBothStores(suite) {
  describe('on the embedded store', PATIENT, () => suite(deployment));
  onRedis(suite);
}

export function onRedis(suite) {
  describe.skipIf(missing('redis-server'))('on Redis (needs redis-server)', PATIENT, () =>
    suite(async (options) => {
      const redis = await startRedis();
      onTestFinished(redis.stop);
      return { redis, ...deployment({ ...options, store: { kind: 'redis', redisUrl: redis.url, key: STORE_KEY } }) };
    }),
  );
}

/** A gate on a workspace of its own. `another` opens a second gate on the same store. */
export function deployment({ files, ...options } = {}) {
  const workspace = tempFolder({ [CANARY]: '', ...files });
  const home = tempFolder();

  function another(overrides) {
    const own = { home: options.store ? tempFolder() : home, workspaces: [workspace], environment: {} };
    const gate = createGate({ ...own, execution: { confinement: 'off' }, ...options, ...overrides });
    onTestFinished(() => gate.close());
    return gate;
  }

  const read = (name) => (existsSync(join(workspace, name)) ? readFileSync(join(workspace, name), 'utf8') : undefined);
  const runs = () => read(CANARY).split('\n').length - 1;
  return { gate: another({ home }), another, workspace, home, read, runs };
}

export async function auditOf(...homes) {
  const records = [];
  for await (const record of readAudit(homes)) records.push(record);
  return records;
}

export const refusedAs = (kind, promise) => expect(promise).rejects.toMatchObject({ name: 'GateError', kind });
