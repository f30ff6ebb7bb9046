import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createSecureContext, createServer as createTlsServer } from 'node:tls';
import { parseRedisUrl } from '@shellgate/protocol/plain';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startRedis } from '@shellgate/test-support/redis';
import { redisCli, startReplicated } from '@shellgate/test-support/redis-groups';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openRedisStore } from '../../src/index.ts';

function opened(url) {
  const store = openRedisStore(url);
  onTestFinished(() => store.close());
  return store;
}

async function storeOn(flags) {
  const redis = await startRedis(flags);
  onTestFinished(redis.stop);
  return { redis, store: opened(redis.url) };
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

const relay = (socket, { port }) => pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});

describe.skipIf(missing('redis-server'))('Redis (needs redis-server)', { timeout: 30_000 }, () => {
  test('an outage is refused as unavailable, and the store recovers unaided', async () => {
    const { redis, store } = await storeOn();
    await store.commit([{ key: 'a', value: '1' }]);
    await redis.stop();
    await expect(store.get('a')).rejects.toMatchObject({ kind: 'unavailable' });
    await expect.poll(() => store.get('a').catch(String), { timeout: 10_000 }).toContain('ECONNREFUSED');
    await redis.start();
    await expect.poll(() => store.list(''), { timeout: 10_000 }).toEqual([['a', '1']]);
  });

  test.each([
    [[], undefined],
    [['--maxmemory-policy', 'allkeys-lru'], expect.stringContaining('evicts keys')],
    [['--appendonly', 'no'], expect.stringContaining('does not persist')],
    [['--appendonly', 'no', '--save', '60', '1'], expect.stringContaining('no append-only file')],
    [['--appendonly', 'no', '--rename-command', 'CONFIG', ''], expect.stringContaining('no append-only file')],
  ])('reports how it keeps keys with %j', async (flags, report) => {
    const { store } = await storeOn(flags);
    expect(await store.checkDurability().catch(String)).toEqual(report);
  });

  test('logs in, and uses the database that the address names', async () => {
    const { redis } = await storeOn(['--requirepass', 'p@ss']);
    const [third, first] = ['/3', ''].map((path) => opened(`redis://:p%40ss@127.0.0.1:${redis.port}${path}`));
    await third.commit([{ key: 'a', value: '1' }]);
    expect([await third.getReplicated('a'), await first.get('a')]).toEqual(['1', undefined]);
  });

  test('after a failover that keeps the connection, it connects again and reaches the new primary', async () => {
    const {
      primary,
      replicas: [replica],
      stop,
    } = await startReplicated();
    onTestFinished(stop);
    let target = primary;
    const endpoint = await listening(createServer((socket) => relay(socket, target)));
    const store = opened(`redis://127.0.0.1:${endpoint}`);
    await store.commit([{ key: 'a', value: '1' }]);
    expect(await store.getReplicated('a')).toBe('1');
    await redisCli(replica, 'REPLICAOF', 'NO', 'ONE');
    await redisCli(primary, 'REPLICAOF', '127.0.0.1', replica.port);
    target = replica;
    const write = () => store.commit([{ key: 'a', expected: '1', value: '2' }]).catch(String);
    expect(await write()).toContain('READONLY');
    await expect.poll(write, { timeout: 10_000 }).toBe(true);
  });

  test.skipIf(missing('openssl'))('TLS names the server, and checks its certificate (needs openssl)', async () => {
    const { redis } = await storeOn();
    const folder = tempFolder();
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=localhost';
    execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
    const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
    // It has a certificate only for a client that names it, as a shared proxy does.
    const SNICallback = (name, done) =>
      done(null, name === 'localhost' ? createSecureContext({ key, cert }) : undefined);
    const port = await listening(createTlsServer({ SNICallback }, (socket) => relay(socket, redis)));
    await expect(opened(`rediss://localhost:${port}`).get('a')).rejects.toThrow(/self.signed/);
    await expect(opened(`rediss://127.0.0.1:${port}?servername=localhost`).get('a')).rejects.toThrow(/self.signed/);
    await expect(opened(`rediss://127.0.0.1:${port}`).get('a')).rejects.not.toThrow(/self.signed/);
  });
});

test.each([
  [
    'redis+sentinel://u:p@a,[::1]:2/main/4',
    {
      service: 'main',
      db: 4,
      endpoints: [
        { host: 'a', port: 26_379 },
        { host: '::1', port: 2 },
      ],
    },
  ],
  ['rediss+cluster://:100%@a:1, b:2\n', { tls: true, password: '100%', endpoints: [{ port: 1 }, { host: 'b' }] }],
])('reads the address %s', (text, parts) => expect(parseRedisUrl(text)).toMatchObject(parts));

test.each([
  'http://a',
  'redis://a,b',
  'redis+sentinel://a',
  'redis+cluster://a/1',
  'redis://a/x',
  'redis+cluster://a,',
])('refuses the address %s', (text) => expect(() => openRedisStore(text)).toThrow('must be redis://'));
