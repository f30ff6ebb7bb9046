import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { agentAt } from './agent.js';

async function session() {
  const workspace = tempFolder({ 'src/draft.py': 'print(1)\n' });
  execFileSync('git', ['init', '-q', workspace]);
  const { execute, passes } = await agentAt(workspace);
  return {
    workspace,
    passes: (command) => passes(command, { sessionId: 'one' }),
    codeOf: async (command, sessionId = 'one') => {
      const { status, evaluation } = await execute(command, { sessionId });
      return status === 'pending' ? evaluation.code : status;
    },
  };
}

const lacking = missing('bwrap') || missing('git') || missing('python3');

describe.skipIf(lacking)('a session owns what it made (needs bwrap, git and python3)', { timeout: 120_000 }, () => {
  test('its temp scripts run, and are read as if they stood in the command', async () => {
    const { passes, codeOf } = await session();
    await passes(`echo 'print(6 * 7)' > /tmp/gen.py; echo 'git push' > /tmp/ship.sh`);
    expect((await passes('python3 /tmp/gen.py')).stdout).toBe('42\n');
    expect(await codeOf('bash /tmp/ship.sh')).toBe('git.push');
    expect(await codeOf(`python3 ${tempFolder({ 'other.py': '' })}/other.py`)).toBe('run.outside');
  });

  test('its folder may go, unless something was moved in or changed by someone else', async () => {
    const { passes, codeOf, workspace } = await session();
    await passes('mkdir -p own/a moved edited && echo 1 | tee own/a/x.py edited/x.py');
    await passes('echo 2 >> own/a/x.py; mv src moved/');
    writeFiles(workspace, { 'edited/x.py': 'the user was here\n' });
    await passes('echo 3 >> edited/x.py');
    expect(await codeOf('rm -rf own', 'another')).toBe('delete.uncommitted');
    expect(await codeOf('rm -rf moved')).toBe('delete.uncommitted');
    expect(await codeOf('rm -rf edited')).toBe('delete.uncommitted');
    expect(await codeOf('mv moved/src own/ && rm -rf own')).not.toBe('completed');
    await passes('rm -rf own');
    expect(existsSync(join(workspace, 'own'))).toBe(false);
  });

  test('its scratch database may be dropped, and no other', async () => {
    const { passes, codeOf, workspace } = await session();
    const sql = (file, statement) => `python3 -c "import sqlite3; sqlite3.connect('${file}').execute('${statement}')"`;
    writeFiles(workspace, { 'shop.db': '' });
    for (const file of ['scratch.db', '/tmp/scratch.db']) {
      await passes(sql(file, 'create table t(a)'));
      await passes(sql(file, 'drop table t'));
    }
    expect(await codeOf(sql('shop.db', 'drop table t'))).toBe('data.drop');
  });

  test("its server takes a POST and a signal, and the host's takes neither", async () => {
    const { passes, codeOf } = await session();
    let posts = 0;
    const host = createServer((_, response) => response.end(String(++posts))).listen(0, '127.0.0.1');
    onTestFinished(() => host.close());
    await once(host, 'listening');
    const toHost = `curl -s -d a localhost:${host.address().port}`;

    const { stdout } = await passes('python3 -m http.server 8931 --bind 127.0.0.1 >/dev/null 2>&1 & echo $!');
    await passes('curl -s --retry 30 --retry-delay 1 --retry-all-errors localhost:8931');
    expect((await passes('curl -s -d a localhost:8931')).stdout).toContain('501');
    expect(await codeOf(toHost)).toBe('network.local-change');
    expect(await codeOf(`sleep 1 & ${toHost}`)).toBe('completed');
    expect(posts).toBe(0);
    expect(await codeOf(`kill ${process.pid}`)).toBe('signal.id');
    expect(await codeOf('pkill -f no-such-process')).toBe('signal.name');
    // A command of this size is judged on another thread.
    await passes(`kill -CONT ${stdout.trim()} # ${'long '.repeat(4000)}`);
    await passes(`kill ${stdout.trim()}`);
  });
});
