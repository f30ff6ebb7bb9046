import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { agentAt } from './agent.js';

const OWN_PACKAGE = 'shellgate_test_greeting';

/** A Python index on loopback with one package. As a proxy it refuses all, so that no install can go elsewhere. */
async function startIndex(name = OWN_PACKAGE) {
  const folder = tempFolder({
    [`${name}.py`]: "text = 'hello'",
    [`${name}-1.0.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
    [`${name}-1.0.dist-info/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${name}-1.0.dist-info/RECORD`]: '',
  });
  const wheel = `${name}-1.0-py3-none-any.whl`;
  execFileSync('python3', ['-m', 'zipfile', '-c', wheel, `${name}.py`, `${name}-1.0.dist-info`], { cwd: folder });
  const logins = [];
  const server = createServer(({ url, headers }, response) => {
    if (headers.authorization) logins.push(headers.authorization);
    if (url.endsWith('.whl')) response.end(readFileSync(join(folder, wheel)));
    else response.setHeader('content-type', 'text/html').end(`<a href="/${wheel}">${wheel}</a>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { address: `127.0.0.1:${server.address().port}`, logins };
}

describe.skipIf(missing('bwrap'))('installs and builds (needs bwrap)', { timeout: 180_000 }, () => {
  test.skipIf(missing('python3'))("pip uses the user's index, without its login (needs python3)", async () => {
    const { address, logins } = await startIndex();
    const { passes } = await agentAt(tempFolder({ 'requirements.txt': OWN_PACKAGE }), {
      homeFiles: { '.config/pip/pip.conf': `[global]\nindex-url = http://me:canary@${address}/simple\n` },
      env: { HTTPS_PROXY: `http://${address}` },
    });
    await passes('python3 -m venv .venv');
    await passes('source .venv/bin/activate', { sessionId: 'activated' });
    await passes('pip install -r requirements.txt', { sessionId: 'activated' });
    expect((await passes(`.venv/bin/python -c "import ${OWN_PACKAGE}; print(${OWN_PACKAGE}.text)"`)).stdout).toBe(
      'hello\n',
    );
    expect(logins).toEqual([]);
  });

  test.skipIf(missing('python3'))(
    'a widely used package is added unasked, a near miss is not (needs python3)',
    async () => {
      const { address } = await startIndex('pandas');
      const { passes, execute } = await agentAt(tempFolder({}), {
        homeFiles: { '.config/pip/pip.conf': `[global]\nindex-url = http://${address}/simple\n` },
        env: { HTTPS_PROXY: `http://${address}` },
      });
      await passes('python3 -m venv .venv && .venv/bin/pip install pandas');
      expect((await passes('.venv/bin/python -c "import pandas; print(pandas.text)"')).stdout).toBe('hello\n');
      expect((await execute('.venv/bin/pip install pandsa')).status).toBe('pending');
    },
  );

  test.skipIf(missing('go'))('go build in a folder that is no repository (needs go)', async () => {
    const files = { 'go.mod': 'module a\n', 'main.go': 'package main\n\nfunc main() { print("built") }\n' };
    const { passes } = await agentAt(tempFolder(files), { env: { GOPROXY: 'off' } });
    expect((await passes('go build && ./a', { timeoutSeconds: 150 })).stderr).toBe('built');
  });
});
