import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { removeTempFolders, tempFolder } from '@shellgate/test-support/folders';
import { afterAll, expect, test, vi } from 'vitest';
import { loadSettings } from '../../src/config/load-settings.ts';
import { createEvaluator } from '../../src/evaluation/evaluator.ts';

afterAll(removeTempFolders);

const DENY_TOUCH = 'version: 1\nrules:\n  - action: deny\n    program: touch\n';

function load(text, options) {
  const policyFile = `${tempFolder({ 'policy.yaml': text })}/policy.yaml`;
  return loadSettings({ policyFile, home: tempFolder(), environment: {}, ...options });
}

test.each([
  ['CRLF and a byte order mark', `\uFEFF${DENY_TOUCH.replaceAll('\n', '\r\n')}`],
  ['another letter case and empty sections', `# ours\n\n${DENY_TOUCH.replace('deny', 'Deny')}secretPaths:\n`],
  [
    'old Mac line ends, pasted spaces and a quoted version',
    DENY_TOUCH.replaceAll('\n', '\r').replace(': 1', ':\u00A0"1"'),
  ],
  ['JSON with tabs', JSON.stringify({ rules: [{ action: 'deny', program: ['touch'] }] }, null, '\t')],
])('%s reads the same', (_, text) => expect(load(text).rules).toEqual([{ action: 'deny', program: ['touch'] }]));

test.each([
  ['profile: ci\nrules:\n  - action: permit\n    program: x\n', /policy\.yaml:3: rules\.0\.action/],
  ['rules:\n  - action: deny\n\n    progam: x\n', /:4: rules\.0\.progam: is not a known field/],
  ['rules:\n  - action: allow\n', /:2: rules\.0: needs at least one of/],
  ['rules:\n  - action: allow\n    code: git.psuh\n', /:3: .*not a known code/],
  ['rules:\n  - action: allow\n    code: gate.tamper\n', /:3: .*cannot be loosened/],
  ['rules:\n  - action: deny\n    program: git push\n', /:3: .*not one program's name/],
  [
    'rules:\n  - action: deny\n    program: rm\n    examples:\n      match:\n        - rm a\n        - echo rm\n',
    /:7: .*does not apply to `echo rm`/,
  ],
  ['forbiddenPatterns:\n  - ok\n  - (a\n', /:3: forbiddenPatterns\.1/],
  ['llm:\n  apiKey: x\n', /:2: llm\.apiKey: is a secret, so set SHELLGATE_LLM_API_KEY/],
  ['profile: ci\nprofile: paranoid\n', /:2: Map keys must be unique/],
  [' \n', /is empty/],
  ['version: 2\n', /:1: version/],
])('a mistake is reported with its line: %j', (text, message) => expect(() => load(text)).toThrow(message));

test('options win over variables, and variables over the file', () => {
  const environment = { SHELLGATE_LLM_MODEL: 'b', SHELLGATE_STORE: 'embedded' };
  const settings = load('profile: ci\nllm: { provider: ollama, model: a }', { environment, profile: 'paranoid' });
  expect(settings).toMatchObject({ profile: 'paranoid', llm: { provider: 'ollama', model: 'b' } });
});

test('a bad setting is named as it was given', () => {
  expect(() => load('version: 1', { environment: { SHELLGATE_REDIS_URL: 'nonsense' } })).toThrow(
    /^SHELLGATE_REDIS_URL/,
  );
  for (const folder of ['/', '/etc', homedir(), '/no/such/folder'])
    expect(() => load('version: 1', { workspaces: [folder] })).toThrow(/cannot be a workspace/);
});

test('a file inside a workspace can only tighten', () => {
  const workspace = tempFolder({
    'p.yaml': `${DENY_TOUCH}  - { action: allow, code: git.push }\nprofile: ci\nexecution: { confinement: "off" }\n`,
  });
  const settings = load('version: 1', { policyFile: `${workspace}/p.yaml`, workspaces: [workspace] });
  expect(settings).toMatchObject({
    profile: 'development',
    rules: [{ action: 'deny' }],
    execution: { confinement: 'auto' },
  });
  expect(settings.warnings).toEqual([expect.stringContaining('Ignored: profile, execution, allow rules')]);
});

test('a change takes effect, and a bad one leaves the old policy', { timeout: 30_000 }, async () => {
  const settings = load('profile: development\n');
  const warnings = [];
  const evaluator = createEvaluator({ settings, onWarning: (message) => warnings.push(message) });
  const colour = async () => (await evaluator.evaluate({ command: 'touch a' })).verdict.verdict;
  expect(await colour()).toBe('GREEN');
  writeFileSync(settings.policyFile, DENY_TOUCH);
  await vi.waitFor(async () => expect(await colour()).toBe('RED'), 10_000);
  writeFileSync(settings.policyFile, 'rules: [');
  await vi.waitFor(() => expect(warnings.at(-1)).toMatch(/was not changed.*policy\.yaml:1/), 10_000);
  expect(await colour()).toBe('RED');
  evaluator.close();
});
