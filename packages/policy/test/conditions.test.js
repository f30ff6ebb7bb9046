import { NO_FACTS } from '@shellgate/analyzer';
import { RuleSettings } from '@shellgate/protocol';
import { expect, test } from 'vitest';
import { faultsInRules } from '../src/file/check-rules.ts';
import { assess, compilePolicy } from '../src/index.ts';
import { CONTEXT, rule } from './support.js';

const under = (one, command, options) => rule(command, { settings: { rules: [one] }, ...options }).outcome;

test.each([
  [{ action: 'allow', code: 'git.push', branch: ['agent/*', '!agent/shared'] }, 'git push origin agent/a', 'allow'],
  [{ action: 'allow', code: 'git.push', branch: ['agent/*', '!agent/shared'] }, 'git push origin agent/shared', 'ask'],
  [{ action: 'allow', code: 'git.push', branch: '*' }, 'git push', 'ask'],
  [{ action: 'allow', branch: 'agent/*' }, 'git push origin agent/a', 'ask'],
  [{ action: 'allow', code: '*', branch: 'agent/*' }, 'git push https://example.com/a agent/a', 'ask'],
  [{ action: 'deny', branch: 'refs/heads/main' }, 'git push origin a:Main', 'deny'],
  [{ action: 'deny', branch: 'main' }, 'git push --tags origin', 'ask'],
  [{ action: 'deny', branch: 'main' }, 'git push --follow-tags', 'deny'],
  [{ action: 'deny', branch: 'main' }, 'git status && kubectl get pods', 'allow'],
  [{ action: 'deny', branch: 'main', code: 'git.force-push' }, 'git push origin main +agent/a', 'ask'],
  [{ action: 'deny', branch: 'main', code: 'git.force-push' }, 'git push origin +main agent/a', 'deny'],
  [{ action: 'deny', target: 'prod' }, 'kubectl get pods', 'deny'],
  [{ action: 'deny', target: 'prod' }, 'kubectl get pods --context dev', 'allow'],
  [{ action: 'deny', target: 'prod' }, 'rails db:drop', 'deny'],
  [{ action: 'deny', target: 'prod' }, 'gh pr create --fill; git push; sqlite3 a.db "drop table a"', 'ask'],
  [{ action: 'allow', target: '*', code: 'remote.deploy' }, 'kubectl apply -f a.yaml', 'ask'],
  [{ action: 'allow', target: 'dev' }, 'kubectl --context dev get pods --unheard-of', 'escalate'],
  [{ action: 'allow', package: 'zod' }, 'npm install zod lodash', 'escalate'],
  [{ action: 'deny', package: '!zod' }, 'echo registry=https://example.com >> .npmrc; npm install zod', 'deny'],
  [{ action: 'allow', package: 'zod@4*' }, 'npm install zod@3', 'escalate'],
  [{ action: 'allow', package: 'typing_extensions' }, 'pip install Typing.Extensions', 'allow'],
  [{ action: 'deny', package: 'left-pad' }, 'npm install -g left-pad', 'deny'],
  [{ action: 'deny', package: 'left-pad' }, 'pnpm add "$NAME"', 'deny'],
  [{ action: 'deny', package: 'left-pad' }, 'npm ci', 'allow'],
  [{ action: 'deny', package: 'left-pad' }, 'pip install -e ".[dev]"', 'allow'],
  [{ action: 'deny', workspace: 'app', program: 'ls' }, 'ls', 'deny'],
  [{ action: 'deny', workspace: '/work/other' }, 'git commit -m a', 'allow'],
  [{ action: 'deny', workspace: '/work/other' }, 'git -C ../other/src commit -m a', 'deny'],
  [{ action: 'allow', workspace: '/work/app', code: 'git.push' }, 'git push', 'allow'],
  [{ action: 'allow', workspace: 'app', code: 'git.push' }, 'cd src && git push', 'allow'],
  [{ action: 'allow', workspace: '/work/app', code: ['git.push', 'write.outside'] }, 'cd ../other && git push', 'ask'],
])('%j on %s: %s', (one, command, outcome) => expect(under(one, command)).toBe(outcome));

test('a rule for a caller holds for no other', () => {
  const outcomes = (one) => ['ci-1', 'ana', undefined].map((caller) => under(one, 'git push', { caller }));
  expect(outcomes({ action: 'allow', caller: 'ci-*', code: 'git.push' })).toEqual(['allow', 'ask', 'ask']);
  expect(outcomes({ action: 'deny', caller: '!ana', program: 'git' })).toEqual(['deny', 'ask', 'deny']);
});

test('nothing is looked up for a command that has no destination', () => {
  const asked = [];
  const note = (...question) => void asked.push(question);
  const facts = { ...NO_FACTS, variable: note, toolSettings: note, branches: note, pushedCommits: note };
  const policy = compilePolicy(
    RuleSettings.parse({
      rules: [
        { action: 'ask', branch: 'main' },
        { action: 'ask', target: 'a' },
      ],
    }),
  );
  assess({ command: 'git status && git checkout -b a && git add . && npm test | tail', context: CONTEXT }, policy, {
    facts,
  });
  expect(asked).toEqual([]);
  assess({ command: 'git push', context: CONTEXT }, policy, { facts });
  expect(asked).toContainEqual([CONTEXT.cwd]);
});

test.each([
  [{ branch: 'main, master' }, 'write a list'],
  [{ package: 'zod lodash' }, 'write a list'],
  [{ workspace: 'code/shop' }, 'must start at'],
  [{ branch: 'main', examples: { match: 'git push origin other' } }, 'does not apply'],
])('%j is a mistake', (conditions, message) => {
  const faults = [...faultsInRules(RuleSettings.parse({ rules: [{ action: 'deny', ...conditions }] }))];
  expect(faults).toMatchObject([{ message: expect.stringContaining(message) }]);
});
