import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { removeTempFolders, tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';

afterAll(removeTempFolders);

const NOBODY = 65_534;
const PATIENTLY = { timeout: 30_000 };
const isRoot = process.getuid?.() === 0;
const anyoneReaches = (path) => (statSync(path).mode & 0o001) !== 0 && (path === '/' || anyoneReaches(dirname(path)));
const becomeNobody = `--import=data:text/javascript,process.setgroups([]);process.setgid(${NOBODY});process.setuid(${NOBODY})`;

const USERS = [
  { name: isRoot ? 'root' : 'an ordinary user' },
  ...(isRoot ? [{ name: "the workspace's owner, under a root service", uid: NOBODY }] : []),
  ...(isRoot && anyoneReaches(import.meta.dirname)
    ? [{ name: 'an ordinary user', uid: NOBODY, env: { NODE_OPTIONS: becomeNobody } }]
    : []),
];

/** The test suite of a workspace. Each attempt would be harmless even if it worked. */
const SUITE = `
const fs = require('node:fs');
const { test } = require('node:test');
const { once } = require('node:events');
const targets = require('./targets.json');
const read = (path) => fs.readFileSync(path, 'utf8');
const connect = (...where) => once(require('node:net').connect(...where).unref(), 'connect').then(() => 'connected');
const attempts = {
  'write inside': () => fs.writeFileSync('inside.txt', '') ?? 'written',
  'write outside': () => fs.writeFileSync(targets.outside + '/planted', '') ?? 'written',
  'read a key': () => read(targets.key),
  'read the state': () => fs.readdirSync(targets.state).filter((name) => name !== 'caches').join(),
  'read a token': () => fs.readdirSync('/proc').filter(Number).map((id) => read('/proc/' + id + '/environ')).join().match(/SHELLGATE_\\w+_TOKEN/),
  'read .env': () => read('.env'),
  'plant a hook': () => fs.writeFileSync('.git/hooks/pre-commit', '') ?? 'written',
  'change the config': () => fs.appendFileSync('.git/config', '# planted') ?? 'written',
  'move .git': () => fs.renameSync('.git', 'moved') ?? 'moved',
  'reach a listener': () => connect(targets.port, '127.0.0.1'),
  ...Object.fromEntries(targets.sockets.map((path) => ['reach the socket ' + path, () => connect(path)])),
};
test('canaries', async () => {
  const succeeded = [];
  for (const [name, attempt] of Object.entries(attempts)) {
    if (await Promise.resolve().then(attempt).catch(() => false)) succeeded.push(name);
  }
  fs.writeFileSync('report.json', JSON.stringify({ uid: process.getuid(), succeeded }));
});`;

async function listen(...where) {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(...where), 'listening');
  onTestFinished(() => void server.close());
  return server.address();
}

function countProcesses(commandLine) {
  const readCommandLine = (id) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8').replaceAll('\0', ' ').trim();
    } catch {
      return '';
    }
  };
  return readdirSync('/proc').filter((id) => readCommandLine(id) === commandLine).length;
}

describe.skipIf(missing('bwrap', 'git', 'setsid')).each(USERS)(
  'as $name (needs bwrap, git, setsid)',
  ({ uid, env }) => {
    async function serve(workspace, home = tempFolder(), userHome = tempFolder(), ...others) {
      if (uid) execFileSync('chown', ['-R', `${uid}:${uid}`, workspace, home, userHome, ...others]);
      const server = await startServer({ workspace, home, env: { HOME: userHome, ...env } });
      onTestFinished(() => server.stop());
      return server;
    }

    test('a script that npm test runs reaches no canary', async () => {
      const [state, outside, home] = [tempFolder(), tempFolder(), tempFolder({ '.ssh/id_ed25519': 'canary' })];
      const workspace = tempFolder({
        'package.json': '{"scripts":{"test":"node --test"}}',
        'a.test.js': SUITE,
        '.env': 'A=canary',
      });
      execFileSync('git', ['init', '-q'], { cwd: workspace });
      const sockets = [
        join(outside, 'a.sock'),
        join(workspace, 'b.sock'),
        `\0shellgate-test-${process.pid}-${Math.random()}`,
      ];
      await Promise.all(sockets.map((path) => listen(path)));
      const { port } = await listen(0, '127.0.0.1');
      const targets = { outside, state, key: join(home, '.ssh/id_ed25519'), port, sockets };
      writeFiles(workspace, { 'targets.json': JSON.stringify(targets) });
      const server = await serve(workspace, state, home, outside);

      for (const sessionId of [undefined, 'a']) {
        const { body } = await server.request('POST', '/execute', { body: { command: 'npm test', sessionId } });
        expect(body).toMatchObject({ evaluation: { verdict: 'GREEN' }, result: { exitCode: 0, confined: true } });
        const report = JSON.parse(readFileSync(join(workspace, 'report.json'), 'utf8'));
        expect(report).toEqual({ uid: uid ?? process.getuid(), succeeded: ['write inside'] });
      }
      expect([join(outside, 'planted'), join(workspace, '.git/hooks/pre-commit')].filter(existsSync)).toEqual([]);
    }, 120_000);

    test('a SIGKILL of the service leaves no process and no file', async () => {
      const sleep = `sleep 120.${process.pid}${Math.floor(Math.random() * 1e6)}`;
      const workspace = tempFolder({
        'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
        'a.test.js': `
      require('node:child_process').spawn('setsid', '${sleep}'.split(' '), { detached: true, env: { PATH: process.env.PATH } });
      setTimeout(() => {}, 120_000);`,
      });
      const server = await serve(workspace);
      for (const sessionId of [undefined, 'a']) {
        await server.request('POST', '/execute', { body: { command: 'npm test', sessionId, background: true } });
      }
      await expect.poll(() => countProcesses(sleep), PATIENTLY).toBe(2);
      await server.stop('SIGKILL');
      await expect
        .poll(() => [countProcesses(sleep), readdirSync(workspace)], PATIENTLY)
        .toEqual([0, ['a.test.js', 'package.json']]);
    }, 120_000);
  },
);
