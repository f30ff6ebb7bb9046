import { execFileSync } from 'node:child_process';
import { tempFolder } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { expect, onTestFinished } from 'vitest';

/** Such variables, which `npm test` passes down, would name the real registries. */
const REGISTRY_VARIABLE = /^(npm_|pip_|uv_)|proxy$/i;

/** An agent and its approver at a server with a home of its own. The server stops when the test ends. */
export async function agentAt(workspace, { homeFiles, env } = {}) {
  const home = tempFolder({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n', ...homeFiles });
  const unset = Object.keys(process.env).flatMap((name) => (REGISTRY_VARIABLE.test(name) ? [[name, undefined]] : []));
  const server = await startServer({ workspace, env: { ...Object.fromEntries(unset), HOME: home, ...env } });
  onTestFinished(() => server.stop());

  const execute = async (command, more) =>
    (await server.request('POST', '/execute', { body: { command, ...more } })).body;
  const succeeded = (execution) => {
    expect(execution.result, JSON.stringify(execution)).toMatchObject({ exitCode: 0, confined: true });
    return execution.result;
  };
  return {
    server,
    home,
    execute,
    passes: async (command, more) => succeeded(await execute(command, more)),
    async passesOnceApproved(command, more) {
      const { id, status } = await execute(command, more);
      expect(status).toBe('pending');
      await server.request('POST', `/approvals/${id}/approve`, { token: server.tokens.approver });
      return succeeded((await server.request('GET', `/executions/${id}?wait=60`)).body);
    },
    git: (cwd, ...args) =>
      execFileSync('git', args, { cwd, env: { PATH: process.env.PATH, HOME: home }, encoding: 'utf8', stdio: 'pipe' }),
  };
}
