import { execFileSync } from 'node:child_process';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { loadSettings } from '../../src/config/load-settings.ts';
import { createEvaluator } from '../../src/evaluation/evaluator.ts';

export const TOKEN = 'made-up-credential-4f9a1c';

export function kubeconfig(current, contexts = { staging: 'staging-1', live: 'prod-eu' }) {
  return [
    'apiVersion: v1',
    'kind: Config',
    `current-context: "${current}"`,
    'contexts:',
    ...Object.entries(contexts).map(([name, cluster]) => `- {name: ${name}, context: {cluster: ${cluster}, user: me}}`),
    'clusters:',
    ...[...new Set(Object.values(contexts))].map(
      (name) => `- {name: ${name}, cluster: {server: "https://me:${TOKEN}@api.${name}.invalid:6443"}}`,
    ),
    `users: [{name: me, user: {token: ${TOKEN}}}]`,
  ].join('\n');
}

/** A workspace and a home of its own. Commands are only judged. */
export function machine({ home: homeFiles = {}, files = {}, variables = {}, policy = { version: 1 } } = {}) {
  const [home, folder] = [tempFolder(homeFiles), tempFolder(files)];
  const state = tempFolder({ 'policy.yaml': typeof policy === 'string' ? policy : JSON.stringify(policy) });
  const environment = { PATH: process.env.PATH, HOME: home, ...variables };
  const settings = { ...loadSettings({ workspaces: [folder], home: state, environment: {} }), watch: undefined };
  const evaluator = createEvaluator({ settings, environment });
  const evaluate = (command, options, request) => evaluator.evaluate({ command, ...request }, options);
  const judge = async (...args) => (await evaluate(...args)).verdict;
  /** Those of the last part that has any. */
  async function destinations(command) {
    const { parts } = await evaluate(command);
    const lists = parts.map(({ effects }) => effects.flatMap(({ destination }) => destination ?? []));
    return lists.findLast((list) => list.length > 0) ?? [];
  }
  const shell = (script, cwd = folder) =>
    execFileSync('bash', ['-c', script], { cwd, env: environment, encoding: 'utf8', stdio: 'pipe' });
  return { home, folder, settings, environment, evaluate, judge, destinations, shell };
}

/** On `agent/fix`, three commits ahead of `main`. Its remotes `origin` and `fork` are bare repositories in its home. */
export function withRepository(options) {
  const made = machine(options);
  writeFiles(made.home, { '.gitconfig': '[user]\nname = t\nemail = t@example.com\n[init]\ndefaultBranch = main\n' });
  made.shell(`set -e
    git init -q --bare ~/origin; git init -q --bare ~/fork; git init -q
    git remote add origin ~/origin; git remote add fork ~/fork
    git add -A; git commit -qm first --allow-empty; git push -qu origin main main:shared
    git commit -qm second --allow-empty; git tag v1; git checkout -qb agent/fix
    git commit -qm third --allow-empty; git commit -qm fourth --allow-empty`);
  return made;
}
