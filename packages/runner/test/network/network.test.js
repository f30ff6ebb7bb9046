import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { dialler, isOffLimits } from '../../src/network/dial.ts';
import { filteringProxy } from '../../src/network/proxy.ts';
import { configuredRegistries } from '../../src/network/registries.ts';
import { code, commitAll, install, listener, network, PATIENTLY, read, setting } from '../setting.js';

describe.skipIf(missing('bwrap', 'curl'))("the sandbox's network (needs bwrap, curl)", () => {
  test("a GET to loopback reaches the session's own server, and otherwise the host's", async () => {
    const { run, runCode } = await setting();
    const { port } = await listener();
    const get = async (sessionKey) =>
      (await run(`curl -s localhost:${port}`, [network('loopback', { port })], { sessionKey })).stdout;
    expect([await get(), await get('a')]).toEqual(['from the host', 'from the host']);
    const server = `require('http').createServer((_, response) => response.end('own')).listen(${port}, () => fs.writeFileSync('/tmp/up', ''))`;
    await runCode(`node -e "${server}" & until [ -e /tmp/up ]; do sleep 0.02; done`, { sessionKey: 'a' });
    expect([await get('a'), await get('b')]).toEqual(['own', 'from the host']);
  });

  test('the way to the host is for that port, that command and, beside unseen code, GET alone', async () => {
    const { run, runCode, workspace } = await setting();
    const [named, other] = [await listener(), await listener()];
    const command = `curl -s localhost:${named.port}/a; curl -s -d x localhost:${named.port}/b; curl -s localhost:${other.port}`;
    await run(command, [network('loopback', { port: named.port }), code(workspace)], { sessionKey: 'a' });
    await runCode(command, { sessionKey: 'a' });
    expect([named.requests, other.requests]).toEqual([['GET /a'], []]);
  });

  test("an install reaches the registry that the home's .npmrc names, without its token", async () => {
    const [registry, other] = [await listener(), await listener()];
    const npmrc = `\uFEFFregistry=http://127.0.0.1:${registry.port}/\r\n//127.0.0.1/:_authToken=canary\r\n`;
    const { run, workspace } = await setting({ homeFiles: { '.npmrc': npmrc } });
    const command = `curl -s "$npm_config_registry"a; curl -s localhost:${other.port}; curl -s --noproxy '' localhost:${other.port}; cat ~/.npmrc; env; exit 1`;
    const { stdout, hint } = await run(command, [install(workspace, 'npm')]);
    expect([registry.requests, other.requests]).toEqual([['GET /a'], []]);
    expect(stdout).not.toContain('canary');
    expect(hint.message).toContain('did not allow localhost');
  });

  /** A runner whose proxy goes through a stand-in, which notes each host and connects to none. */
  async function behindProxy(files) {
    const [upstream, asked] = [await listener(), []];
    upstream.server.on('connect', ({ url }, socket) => {
      asked.push(url);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    return { asked, ...(await setting({ files, environment: { HTTPS_PROXY: `http://127.0.0.1:${upstream.port}` } })) };
  }

  test.skipIf(missing('git'))('a registry that git does not have takes an approval (needs git)', async () => {
    const { run, workspace, asked } = await behindProxy({ '.npmrc': 'registry=https://kept.test\n' });
    commitAll(workspace);
    writeFiles(workspace, { '.npmrc': 'registry=https://kept.test\n@a:registry=https://added.test\n' });
    const fetchBoth = (approved) =>
      run('curl -s https://kept.test; curl -s https://added.test', [install(workspace, 'npm')], { approved });
    expect((await fetchBoth(false)).hint.message).toContain('did not allow added.test');
    expect(asked.splice(0)).toEqual(['kept.test:443']);
    await fetchBoth(true);
    expect(asked).toEqual(['kept.test:443', 'added.test:443']);
  });

  test("a background process gets neither a later command's proxy nor its way to the host's port", async () => {
    const { run, runCode, workspace, asked } = await behindProxy();
    const { port, requests } = await listener();
    const calls = (name) => `curl -s -x "$(cat proxy)" https://${name}.test; curl -s localhost:${port}/${name}`;
    await runCode(`(until [ -s proxy ]; do sleep 0.02; done; ${calls('earlier')}; touch done) & true`, {
      sessionKey: 'a',
    });
    const effects = [code(workspace), network('earlier.test'), network('own.test'), network('loopback', { port })];
    const command = `echo $HTTPS_PROXY > proxy; until [ -e done ]; do sleep 0.02; done; ${calls('own')}`;
    await run(command, effects, { sessionKey: 'a' });
    expect([asked, requests]).toEqual([['own.test:443'], ['GET /own']]);
  });

  test('sockets of the host are covered, in the workspace and in folders that are read', async () => {
    const { run, workspace } = await setting();
    const outside = tempFolder();
    const paths = [join(workspace, 'a.sock'), join(outside, 'b.sock')];
    const servers = await Promise.all(paths.map((path) => listener(path)));
    await run(paths.map((path) => `curl -s --unix-socket ${path} http://a/`).join(';'), [
      code(workspace),
      read(outside),
    ]);
    expect(servers.flatMap(({ requests }) => requests)).toEqual([]);
  });
});

describe('the proxy', () => {
  async function proxyTo(allowed, dial = dialler({})) {
    const { server: proxy, refused } = filteringProxy(allowed, dial);
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const send = (method, path) =>
      request({ host: '127.0.0.1', port: proxy.address().port, method, path, agent: false }).end();
    const ask = async (method, url) => (await once(send(method, url), 'response'))[0].resume().statusCode;
    const tunnel = async (target, text) => {
      const [{ statusCode }, socket] = await once(send('CONNECT', target), 'connect');
      if (statusCode !== 200) return socket.destroy() && statusCode;
      socket.write(`${text} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n`);
      return Number((await socket.toArray()).join('').split(' ')[1]);
    };
    return { ask, tunnel, refused, port: proxy.address().port };
  }

  test('passes what is listed and nothing else', async () => {
    const [plain, secure, other] = [await listener(), await listener(), await listener()];
    const at = ({ port }) => `127.0.0.1:${port}`;
    const { ask, tunnel, refused } = await proxyTo([
      { host: '127.0.0.1', port: plain.port, passes: 'fetch' },
      { host: '127.0.0.1', port: secure.port, passes: 'connect' },
    ]);
    expect([
      await ask('GET', `http://${at(plain)}/a?b`),
      await ask('PUT', `http://${at(plain)}/b`),
      await ask('GET', `http://${at(other)}/`),
      await ask('GET', '/'),
    ]).toEqual([200, 403, 403, 403]);
    expect([
      await tunnel(at(plain), 'GET /c'),
      await tunnel(at(plain), 'PUT /d'),
      await tunnel(at(secure), 'PUT /e'),
      await tunnel(at(other), 'GET /'),
    ]).toEqual([200, 403, 200, 403]);
    expect([plain.requests, secure.requests, other.requests, [...refused]]).toEqual([
      ['GET /a?b', 'GET /c'],
      ['PUT /e'],
      [],
      ['127.0.0.1'],
    ]);
  });

  test('answers 502 for a registry that is down, and outlives nonsense', async () => {
    const down = await listener();
    down.server.close();
    const { ask, port } = await proxyTo([{ host: '127.0.0.1', port: down.port, passes: 'fetch' }]);
    await connect(port, '127.0.0.1').end('\0nonsense\r\n\r\n').toArray();
    expect(await ask('GET', `http://127.0.0.1:${down.port}/`)).toBe(502);
  });

  test("goes through the service's own proxy", async () => {
    const [registry, upstream] = [await listener(), await listener()];
    const asked = [];
    upstream.server.on('connect', ({ url }, socket) => {
      asked.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      registry.server.emit('connection', socket);
    });
    const dial = dialler({ HTTPS_PROXY: `http://127.0.0.1:${upstream.port}` });
    const { tunnel } = await proxyTo([{ host: 'registry.test', port: 443, passes: 'connect' }], dial);
    expect(await tunnel('registry.test:443', 'GET /a')).toBe(200);
    await expect.poll(() => [asked, registry.requests], PATIENTLY).toEqual([['registry.test:443'], ['GET /a']]);
  });

  test('counts link-local addresses as off limits', () => {
    expect(['169.254.1.1', 'fe80::1', '::ffff:169.254.1.1', '10.0.0.1'].map(isOffLimits)).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });
});

test.each([
  ['npm', { '.npmrc': '\uFEFF; registry=https://no.test\r\n@a:registry = "https://a.test/npm/"\r\n' }, {}],
  ['yarn', { '.yarnrc.yml': 'npmRegistryServer: https://a.test\n' }, {}],
  ['pip', { 'requirements.txt': '--index-url https://a.test/simple\nb @ https://no.test/b.zip\n' }, {}],
  ['pip', { '.config/pip/pip.conf': '[global]\nextra-index-url =\n  https://a.test/simple\n' }, {}],
  [
    'cargo',
    { '.cargo/config.toml': 'registry = "sparse+https://a.test/"\n', '.npmrc': 'registry=https://no.test' },
    {},
  ],
  ['go', {}, { GOPROXY: 'https://a.test,direct' }],
  [
    'mvn',
    { 'pom.xml': '<url>https://no.test</url><repository><id>a</id><url>https://a.test/m2</url></repository>' },
    {},
  ],
])('the registries of %s are read from %o', async (manager, files, env) => {
  const workspace = tempFolder(files);
  const found = await configuredRegistries({ managers: [manager], workspace, folders: [], home: tempFolder(), env });
  expect(found.map(({ host }) => host).filter((host) => host.endsWith('.test'))).toEqual(['a.test']);
});
