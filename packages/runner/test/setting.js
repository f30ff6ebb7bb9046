import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ExecutionSettings } from '@shellgate/protocol';
import { removeTempFolders, tempFolder } from '@shellgate/test-support/folders';
import { createRedactor } from '@shellgate/text';
import { afterAll, onTestFinished } from 'vitest';
import { createRunner } from '../src/index.ts';

afterAll(removeTempFolders);

export const SERVICE_SECRET = 'service-secret-0123456789';

export const read = (path, more) => ({ kind: 'read', path, match: 'exact', access: 'content', ...more });
export const write = (path, more) => ({ kind: 'write', path, match: 'exact', change: 'content', ...more });
export const remove = (path, more) => ({ kind: 'delete', path, match: 'exact', ...more });
export const code = (path, name = 'npm test') => ({ kind: 'run', path, match: 'exact', origin: 'project', name });
export const install = (path, manager) => ({ kind: 'install', path, match: 'exact', manager, packages: [] });
export const network = (host, more) => ({ kind: 'network', host, access: 'read', ...more });

/** A runner with a workspace, a home and a state folder of its own. It closes when the test ends. */
export async function setting({ files, homeFiles, settings = {}, environment, protectedPaths = () => [] } = {}) {
  const workspace = tempFolder(files);
  const home = tempFolder({ '.shellgate/agent-token': 'token canary', ...homeFiles });
  const runner = await createRunner({
    settings: ExecutionSettings.parse(settings),
    stateFolder: join(home, '.shellgate'),
    protectedPaths: protectedPaths(workspace),
    redactor: createRedactor([SERVICE_SECRET]),
    environment: { PATH: process.env.PATH, HOME: home, ...environment },
  });
  onTestFinished(() => runner.close());
  const job = (command, effects = [], more = {}) => ({
    command,
    effects,
    shell: 'bash',
    cwd: workspace,
    workspace,
    approved: false,
    env: {},
    ...more,
  });
  const run = (command, effects, more, control) => runner.run(job(command, effects, more), control);
  const runCode = (command, more, control) => run(command, [code(workspace)], more, control);
  return { runner, workspace, home, job, run, runCode, text: (path) => readFileSync(join(workspace, path), 'utf8') };
}

export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', ['-c', 'safe.directory=*', ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

export function commitAll(folder) {
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'config', 'user.name', 'Test');
  git(folder, 'config', 'user.email', 'test@example.com');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '--allow-empty', '-m', 'first');
}

/** A server of the host's, on a loopback port or a socket, that notes what it is asked. */
export async function listener(
  where = { host: '127.0.0.1', port: 0 },
  answer = (_, response) => response.end('from the host'),
) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    answer(request, response);
  });
  await once(server.listen(where), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { requests, server, port: server.address().port };
}

/** A `sleep` that can be told from every other process on the machine. */
export function sleeper() {
  const seconds = `120.${Math.floor(Math.random() * 1e9)}`;
  const commandLine = (id) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return {
    command: `sleep ${seconds}`,
    count: () => readdirSync('/proc').filter((id) => commandLine(id) === `sleep\0${seconds}\0`).length,
  };
}

export const PATIENTLY = { timeout: 20_000 };
