import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '../../../dist/client.js';
import { DESTINATION_VARIABLES } from '../../../packages/analyzer/src/destinations/variables.ts';
import { MAX_REPORT } from '../../../packages/protocol/src/limits.ts';
import { git, project, remoteProject } from './project.js';

if (missing('git')) test.skip('a client of a remote gate (needs git)', () => {});
else {
  vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });
  const workspace = remoteProject();
  const context = { cwd: workspace };
  let server;
  let agent;
  let approver;
  beforeAll(async () => {
    server = await startServer({ home: tempFolder({ 'policy.yaml': `rules: ${JSON.stringify(project.rules)}` }) });
    agent = createClient({ url: server.url, token: server.tokens.agent });
    approver = createClient({ url: server.url, token: server.tokens.approver });
    for (const [name, value] of Object.entries(project.variables)) vi.stubEnv(name, value);
  });
  afterAll(() => server.stop());

  function countCalls() {
    const spy = vi.spyOn(globalThis, 'fetch');
    onTestFinished(() => spy.mockRestore());
    return spy.mock.calls;
  }

  test.each(Object.entries(project.green))('%s is GREEN, in two round trips at most', async (command, expected) => {
    const calls = countCalls();
    expect(await agent.evaluate({ command, context })).toMatchObject({ verdict: 'GREEN', ...expected });
    expect(calls.length).toBeLessThanOrEqual(2);
  });

  test.each(Object.entries(project.stopped))('%s is stopped as %s', async (command, code) => {
    const calls = countCalls();
    expect(await agent.evaluate({ command, context })).toMatchObject({ verdict: 'YELLOW', code });
    expect(calls.length).toBeLessThanOrEqual(2);
  });

  test('a batch gathers for all of its requests at once', async () => {
    const calls = countCalls();
    const requests = [{ command: 'ls' }, ...Object.keys(project.stopped).map((command) => ({ command, context }))];
    const verdicts = await agent.evaluateBatch(requests);
    expect(verdicts.slice(1).map(({ code }) => code)).toEqual(Object.values(project.stopped));
    expect(calls).toHaveLength(2);
  });

  test('a batch that outgrows one call with its facts is split, and keeps its order', async () => {
    const cwd = tempFolder({ 'a.sh': `${'# padding\n'.repeat(24_000)}git push -f origin main\n` });
    const commands = Array.from({ length: 64 }, (_, index) => (index % 2 ? 'bash a.sh' : 'true'));
    const verdicts = await agent.evaluateBatch(commands.map((command) => ({ command, context: { cwd } })));
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(
      commands.map((each) => (each === 'true' ? 'GREEN' : 'YELLOW')),
    );
  });

  test('an approval is asked for once, and its card and its record say who reported the facts', async () => {
    const request = { command: 'bash scripts/deploy.sh', context, sessionId: 'card' };
    const { id } = await agent.requestApproval(request, { idempotencyKey: 'once' });
    expect((await agent.requestApproval(request, { idempotencyKey: 'once' })).id).toBe(id);
    const [approval, ...others] = await approver.listApprovals();
    expect(others).toEqual([]);
    expect(approval.scripts[0].content).toContain('DEPLOY_TOKEN=$WITHHELD\ngit push --force');
    expect(approval.evaluation.unseenCode).toBe(true);
    expect((await server.cli(['approvals', 'show', id])).stdout).toContain(
      'The caller reported the files, git state, and destinations',
    );
    const { records } = await approver.searchAudit({ session: 'card' });
    expect(records).toMatchObject([{ via: 'approval', reported: { files: ['scripts/deploy.sh'], git: true } }]);
    expect((await approver.approve(id)).status).toBe('approved');
  });

  test("the gate's rules see the client's branch, cloud profile and Terraform workspace", async () => {
    const cwd = remoteProject();
    async function isDenied(command, environment) {
      const client = createClient({ url: server.url, token: server.tokens.agent, workspace: cwd, environment });
      return (await client.evaluate({ command })).verdict === 'RED';
    }
    writeFiles(cwd, { 'push.sh': 'git push', 'plan.sh': 'terraform apply', '.terraform/environment': 'staging' });
    const commands = ['git push', 'bash push.sh', 'terraform apply', 'bash plan.sh'];
    const denials = () => Promise.all(commands.map((command) => isDenied(command, {})));
    expect(await denials()).toEqual([false, false, false, false]);
    git(cwd, 'switch', '-qc', 'release');
    writeFiles(cwd, { '.terraform/environment': 'prod' });
    expect(await denials()).toEqual([true, true, true, true]);
    expect(await isDenied('aws s3 ls', { AWS_PROFILE: 'dev' })).toBe(false);
    expect(await isDenied('aws s3 ls', { AWS_PROFILE: 'prod' })).toBe(true);
  });

  test('a write through a link that leaves the workspace is seen', async () => {
    const cwd = tempFolder();
    symlinkSync('/etc/shellgate-example', join(cwd, 'notes'));
    const { verdict, effects } = await agent.evaluate({ command: 'echo x > notes', context: { cwd } });
    expect([verdict === 'GREEN', effects[0].path]).toEqual([false, '/etc/shellgate-example']);
  });

  test('only an edit to the dependencies makes an install a question', async () => {
    const cwd = remoteProject();
    git(cwd, 'clean', '-fdq');
    const manifest = JSON.parse(project.committed['package.json']);
    async function after(change) {
      writeFiles(cwd, { 'package.json': JSON.stringify({ ...manifest, ...change }) });
      return (await agent.evaluate({ command: 'npm install', context: { cwd } })).verdict;
    }
    expect(await after({ description: 'A shop' })).toBe('GREEN');
    expect(await after({ dependencies: { 'left-padd': '1' } })).toBe('YELLOW');
  });

  test("reading git's state runs nothing that the repository configures", async () => {
    const cwd = remoteProject();
    git(cwd, 'config', 'core.fsmonitor', 'touch ran');
    git(cwd, 'config', 'filter.x.clean', 'touch ran');
    writeFiles(cwd, { '.gitattributes': '* filter=x\n', 'docs/guide.md': 'Committee\n' });
    expect((await agent.evaluate({ command: 'git checkout .', context: { cwd } })).reason).toContain('1 modified');
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  });

  test('a folder inside a repository reports no git state, since that is about files outside it', async () => {
    const verdict = await agent.evaluate({ command: 'git reset --hard', context: { cwd: join(workspace, 'docs') } });
    expect(verdict).toMatchObject({ verdict: 'YELLOW', missing: { git: true } });
  });

  test('`workspace` places requests, confines gathering or turns it off', async () => {
    const judged = (options, request) =>
      createClient({ url: server.url, token: server.tokens.agent, ...options }).evaluate({
        command: 'bash scripts/inner.sh',
        ...request,
      });
    const blind = { verdict: 'GREEN', unseenCode: true, missing: { files: ['scripts/inner.sh'] } };
    expect((await judged({ workspace })).code).toBe('git.force-push');
    expect(await judged({ workspace: false }, { context })).toMatchObject(blind);
    expect(await judged({ workspace: tempFolder() }, { context: { workspace } })).toMatchObject(blind);
    expect(await judged({ workspace, withhold: (path) => path.endsWith('inner.sh') })).toMatchObject(blind);
  });

  /** A stand-in that always wants more. Gives what it was sent. */
  async function sentTo(missing, request) {
    const bodies = [];
    const standIn = createServer(async (incoming, response) => {
      bodies.push(await text(incoming));
      response.writeHead(428, { 'content-type': 'application/problem+json' });
      response.end(JSON.stringify({ status: 428, code: 'facts-needed', detail: 'More', missing }));
    }).listen(0, '127.0.0.1');
    await once(standIn, 'listening');
    onTestFinished(() => standIn.close());
    const client = createClient({ url: `http://127.0.0.1:${standIn.address().port}`, token: 'any' });
    await expect(client.evaluate(request)).rejects.toMatchObject({ kind: 'facts-needed' });
    expect(bodies).toHaveLength(2);
    return bodies[1];
  }

  test('whatever a server asks for, it gets no secret and nothing from outside the workspace', async () => {
    execFileSync('mkfifo', [join(workspace, 'pipe.sh')]);
    const outside = ['../outside.sh', join(workspace, '../outside.sh'), 'out.sh', 'up/outside.sh', 'hard.sh', 'a\0b'];
    const names = [
      ...Object.keys({ ...project.uncommitted, ...project.links }),
      ...outside,
      '.git/config',
      'pipe.sh',
      7,
    ];
    const missing = [
      { files: names, paths: names, folders: ['.', '..', 'up', '/'], git: true, branches: true, inherited: true },
    ];
    const body = await sentTo(missing, { command: 'cat pw credentials config/db.yaml config/secrets.yaml', context });
    expect(body.match(/.{0,30}Canary.{0,20}/g)).toBeNull();
    const { files, entries } = JSON.parse(body);
    expect(Object.keys(files).sort()).toEqual(['out/app.js', 'scripts/inner.sh', 'scripts/logins.sh', 'settings.py']);
    expect(Object.keys(entries).filter((name) => /^(\.\.|\/|up\/)/.test(name))).toEqual([]);
  });

  test('a home folder is never a workspace, and nonsense from a server is no crash', async () => {
    const home = tempFolder({ 'a.sh': 'echo Canary\n' });
    const before = homedir();
    vi.stubEnv('HOME', home);
    onTestFinished(() => vi.stubEnv('HOME', before));
    expect(await sentTo([{ files: ['a.sh'] }], { command: 'ls', context: { cwd: home } })).not.toContain('Canary');
    for (const missing of [null, 'all', [7], [{ files: 'a', paths: {} }]])
      await sentTo(missing, { command: 'ls', context });
  });

  test("both clients keep to the same rules, within the gate's limits", () => {
    const rules = (path) => JSON.parse(readFileSync(new URL(`../../../packages/${path}/rules.json`, import.meta.url)));
    expect(rules('client-python/src/shellgate/_facts')).toEqual(rules('client/src/facts'));
    expect(rules('client/src/facts').limits).toMatchObject(MAX_REPORT);
    expect(Object.values(rules('client/src/facts').variables).flat().sort()).toEqual([...DESTINATION_VARIABLES].sort());
  });
}
