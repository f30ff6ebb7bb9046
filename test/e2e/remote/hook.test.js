import { runCli } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { remoteProject } from './project.js';

if (missing('git')) test.skip('a hook of a central server (needs git)', () => {});
else {
  vi.setConfig({ testTimeout: 90_000, hookTimeout: 60_000 });
  const cwd = remoteProject();
  const HOME = tempFolder({ '.shellgate/policy.yaml': `secretPaths: ['${cwd}/private']` });
  const POLICY = 'rules: [{ action: deny, program: date }, { action: deny, target: prod }]';
  let server;
  beforeAll(async () => {
    server = await startServer({ home: tempFolder({ 'policy.yaml': POLICY }) });
  });
  afterAll(() => server.stop());

  /** A hook only judges: none of these commands is ever run. */
  async function decisionOn(command, variables) {
    const input = JSON.stringify({ session_id: 's', cwd, tool_name: 'Bash', tool_input: { command } });
    const env = { HOME, SHELLGATE_URL: server.url, SHELLGATE_AGENT_TOKEN: server.tokens.agent, ...variables };
    const { stdout } = await runCli(['hook', 'claude'], { input, cwd, env });
    return stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecision;
  }

  async function lastReport() {
    const { body } = await server.request('GET', '/audit?limit=1', { token: server.tokens.approver });
    return body.records[0].reported;
  }

  test('joining a server adds no question where nothing would be lost', async () => {
    expect(await decisionOn('git checkout .')).toBe('allow');
    expect(await decisionOn('rm -rf docs')).toBe('allow');
    expect(await decisionOn('rm -rf drafts')).toBe('ask');
  });

  test("the server's policy reaches into scripts", async () => {
    writeFiles(cwd, { 'first.sh': 'bash second.sh', 'second.sh': 'date' });
    expect(await decisionOn('bash first.sh')).toBe('deny');
    expect((await lastReport()).files).toEqual(['first.sh', 'second.sh']);
  });

  test.each([
    ['staging', 'ask', 'allow'],
    ['prod', 'deny', 'deny'],
  ])('the server learns that the cluster is %s', async (name, onApply, onGet) => {
    writeFiles(HOME, {
      '.kube/config': `current-context: ${name}\ncontexts: [{ name: ${name}, context: { cluster: ${name} } }]`,
    });
    expect([await decisionOn('kubectl apply -f k8s.yaml'), await decisionOn('kubectl get pods')]).toEqual([
      onApply,
      onGet,
    ]);
  });

  test("the policy's secret paths and the host's secret variables are kept back", async () => {
    async function reportWith(SHOP_PASSWORD) {
      writeFiles(cwd, { 'all.sh': `sh private/a.sh; echo ${SHOP_PASSWORD}`, 'private/a.sh': 'true' });
      await decisionOn('bash all.sh', { SHOP_PASSWORD });
      return lastReport();
    }
    const report = await reportWith('k7Qz91xWm3');
    expect(report.files).toEqual(['all.sh']);
    expect((await reportWith('p4Lw82nVc6')).sha256).toBe(report.sha256);
  });
}
