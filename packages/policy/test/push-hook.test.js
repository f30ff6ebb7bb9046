import { NO_FACTS } from '@shellgate/analyzer';
import { expect, test } from 'vitest';
import { rule } from './support.js';

const HOOK = '.git/hooks/pre-push';
const LFS =
  'command -v git-lfs >/dev/null 2>&1 || { echo >&2 "git-lfs was not found"; exit 2; }\ngit lfs pre-push "$@"';

function stops(files, { code = ['git.push'], containment = 'contained' } = {}) {
  const readText = (path) => files[path.replace('/work/app/', '')]?.replace(/^/, '#!/bin/sh\n');
  const rules = [
    { action: 'allow', program: 'git' },
    { action: 'allow', program: 'git', subcommand: 'push', code },
  ];
  const facts = { ...NO_FACTS, readText, hasGitHook: () => true };
  const { findings } = rule('git push origin work', { settings: { rules }, facts, containment });
  return findings.filter(({ outcome }) => outcome !== 'allow').map((finding) => finding.code);
}

test.each(['echo checked', LFS, 'if git log -1 --format=%s | grep -q WIP; then exit 1; fi'])(
  'a rule that allows a push covers the hook %j',
  (script) => expect(stops({ [HOOK]: script })).toEqual([]),
);

test.each([
  { [HOOK]: 'npm test' },
  { [HOOK]: 'lefthook run pre-push' },
  { [HOOK]: 'sh scripts/check.sh', 'scripts/check.sh': 'echo checked' },
  { '.husky/pre-push': 'echo checked' },
  {},
])("it keeps the push's login from code that an agent can edit: %j", (files) => {
  expect(stops(files)).toEqual(['git.push-hook']);
  expect(stops(files, { code: ['git.push', 'git.push-hook'] })).toEqual([]);
  expect(stops(files, { containment: 'delegated' })).toEqual([]);
});
