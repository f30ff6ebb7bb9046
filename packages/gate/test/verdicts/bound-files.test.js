import { execFileSync } from 'node:child_process';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadSettings } from '../../src/config/load-settings.ts';
import { createEvaluator } from '../../src/evaluation/evaluator.ts';
import { deployment, PATIENT } from '../support/gates.js';

const FROM_GIT = 'git+https://example.com/other.git';

function committed(files, options) {
  const made = deployment({ files, ...options });
  const git = (...args) =>
    execFileSync('git', ['-C', made.workspace, '-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args]);
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'first');
  return { ...made, edit: (edits) => writeFiles(made.workspace, edits) };
}

describe.skipIf(missing('git'))('a verdict is bound to its files (needs git)', PATIENT, () => {
  test.each([
    ['pip install -r requirements.txt', 'requirements.txt'],
    ['pip install -r requirements.txt', 'deps/base.txt'],
    ['uv sync', 'pyproject.toml'],
    ['cargo fetch', 'Cargo.toml'],
    ['bundle install', 'Gemfile'],
  ])('the model sees what %s would take from %s, and is asked again when that changes', async (command, file) => {
    const model = await startModelServer('GREEN');
    onTestFinished(model.close);
    const start = file === 'requirements.txt' ? '' : 'first\n';
    const { gate, edit } = committed(
      { 'requirements.txt': '-r deps/base.txt\n', [file]: start },
      { llm: model.settings() },
    );
    const tier = async () => (await gate.evaluate({ command })).tier;
    expect(await tier()).toBe('static');
    edit({ [file]: `${start}second\n` });
    expect([await tier(), await tier()]).toEqual(['llm', 'cache']);
    edit({ [file]: `${start}second\n${FROM_GIT}\n` });
    expect(await tier()).toBe('llm');
    expect(JSON.stringify(model.requests.at(-1))).toContain(FROM_GIT);
  });

  test.each([
    ['pip install -r requirements.txt', 'requirements.txt'],
    ['kubectl apply -f k8s.yaml', 'k8s.yaml'],
  ])('an approval of %s does not survive an edit of %s', async (command, file) => {
    const { gate, edit } = committed({ [file]: 'first\n' });
    edit({ [file]: 'second\n' });
    const { id, status } = await gate.requestApproval({ command });
    expect(status).toBe('pending');
    edit({ [file]: `${FROM_GIT}\n` });
    expect(await gate.approve(id)).toMatchObject({ status: 'stale' });
  });
});

test('without a sandbox, a model clears no code that it was not shown', async () => {
  const settings = loadSettings({ home: tempFolder(), workspaces: [tempFolder()], environment: {} });
  const review = async () => ({ tier: 'llm', reply: { verdict: 'GREEN', reason: 'Fine.' }, cacheKey: 'key' });
  const evaluator = createEvaluator({ settings: { ...settings, watch: undefined }, judge: { review } });
  const verdictOf = async (command) =>
    (await evaluator.evaluate({ command }, { runsHere: true, containment: 'unconfined' })).verdict.verdict;
  for (const command of ['npm test', 'npm ci', 'LD_PRELOAD=./x.so ls']) expect(await verdictOf(command)).toBe('YELLOW');
  expect(await verdictOf('no-such-tool')).toBe('GREEN');
});
