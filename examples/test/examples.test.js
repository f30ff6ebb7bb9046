import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { startServer } from '@shellgate/test-support/server';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { bareEnvironment } from './loops.js';
import { PATIENCE, startStage } from './stage.js';

const FOLDER = fileURLToPath(new URL('..', import.meta.url));
const WITHOUT_MODEL = ['in-process.js', 'client.js'];
const AGENTS = readdirSync(FOLDER).filter(
  (name) => name.endsWith('.js') && ![...WITHOUT_MODEL, 'webhook-receiver.js'].includes(name),
);

let stage;
beforeAll(async () => {
  stage = await startStage('http');
});
afterAll(() => stage.stop());

function example(name, argument, { env, input } = {}) {
  const variables = { ...bareEnvironment(), ...stage.variables, ...env };
  return execa(process.execPath, ['--import', `${FOLDER}test/loopback-only.js`, FOLDER + name, argument], {
    cwd: stage.workspace,
    extendEnv: false,
    env: variables,
    input,
  });
}

test.each([...WITHOUT_MODEL, ...AGENTS])('%s runs a command', async (name) => {
  const { command, runs } = stage.canary('GREEN');
  const { stdout } = await example(name, AGENTS.includes(name) ? `Run: ${command}` : command);
  expect(stdout).toMatch(/^ran$/m);
  expect(runs()).toBe(1);
});

test('langgraph.js asks at the terminal', async () => {
  const { command, runs } = stage.canary('YELLOW');
  const { stdout } = await example('langgraph.js', `Run: ${command}`, { input: 'y\n' });
  expect(stdout).toContain('Run it?');
  expect(runs()).toBe(1);
});

test('webhook-receiver.js shows a signed request, and refuses an unsigned one', async () => {
  const env = { SHELLGATE_WEBHOOK_SECRET: `whsec_${btoa('a signing key that only tests use')}` };
  const receiver = example('webhook-receiver.js', '0', { env });
  onTestFinished(() => Promise.allSettled([receiver, receiver.kill()]));
  let printed = '';
  receiver.stdout.on('data', (text) => {
    printed += text;
  });
  await once(receiver.stdout, 'data');
  const [url] = /http:\S+/.exec(printed);
  const server = await startServer({ env: { ...env, SHELLGATE_WEBHOOK_URL: url } });
  onTestFinished(() => server.stop());

  const { body } = await server.request('POST', '/approvals', { body: { command: 'git push --force' } });
  await vi.waitFor(() => expect(printed).toContain(body.id), PATIENCE);
  expect((await fetch(url, { method: 'POST', body: '{}' })).status).toBe(401);
});
