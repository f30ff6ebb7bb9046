import { removeTempFolders } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { afterAll, describe, expect, test } from 'vitest';
import { machine, TOKEN, withRepository } from './support.js';

afterAll(removeTempFolders);

const SETUPS = {
  'no upstream': '',
  'on main': 'git checkout -q main',
  current: 'git config push.default current',
  'tracks main': 'git branch -qu origin/main',
  'upstream, set for the user': 'git branch -qu origin/main; git config --global push.default upstream',
  'a push remote': 'git branch -qu origin/main; git config branch.agent/fix.pushRemote fork',
  'a default push remote': 'git config remote.pushDefault fork; git config push.default current',
  'a refspec': 'git config remote.origin.push HEAD:refs/heads/main',
  'a refspec with a wildcard': "git config remote.origin.push 'refs/heads/agent/*:refs/heads/bot/*'",
  'an included file': `git branch -qu origin/main; printf '[push]\\ndefault=tracking' >~/more; git config include.path ~/more`,
  detached: 'git checkout -q --detach',
  'a symbolic branch': 'git symbolic-ref refs/heads/agent/link refs/heads/main',
};
const PUSHES = [
  'git push',
  'git push origin',
  'git push --repo=fork',
  'git push origin HEAD',
  'git push origin @',
  'git push origin agent/fix',
  'git push origin agent/link',
  'git push origin heads/main',
  'git push origin HEAD:main',
  'git push origin +HEAD~1:heads/main',
  'git push fork main agent/fix:refs/heads/other',
  'git push origin v1',
  'git push origin tag v1',
  'git push origin :shared',
  'git push -d origin shared',
  'git push origin "$(git branch --show-current)"',
  'git -c push.default=upstream push',
  'git -c remote.origin.push=HEAD:refs/heads/shared push origin',
  'git checkout -q main && git push',
  'git switch -qc agent/new && git push -u origin HEAD',
  'git checkout -qb agent/new origin/main && git push',
  'git checkout -qb agent/new origin/main && git push origin agent/new',
  'git checkout -q shared && git push',
  'git config push.default upstream && git push',
  'git branch -m agent/renamed && git push origin HEAD',
];

describe.skipIf(missing('git', 'bash'))('where a push lands (needs git)', { timeout: 240_000 }, () => {
  test.each(Object.entries(SETUPS))('agrees with git: %s', async (name, setup) => {
    const { shell, destinations, home } = withRepository();
    shell(`${setup}\ncp -a .git ~/saved`);
    const unresolved = [];
    let compared = 0;
    for (const command of PUSHES) {
      const found = await destinations(command);
      const dryRun = command.replace(/ push( |$)(?!.* push( |$))/, ' push --dry-run --porcelain ');
      const said = shell(`{ ${dryRun}; } 2>/dev/null; rm -rf .git; cp -a ~/saved .git`);
      const remote = /^To (.*)/m.exec(said)?.[1].replace(`${home}/`, '');
      const real = [...said.matchAll(/^.\t.*:refs\/(?:heads|tags)\/(.*?)\t/gm)].map(([, ref]) => ref).sort();
      if (real.length === 0) continue;
      compared++;
      if (found.some(({ name }) => name === undefined)) unresolved.push(command);
      else {
        expect([command, found.map(({ name }) => name).sort()]).toEqual([command, real]);
        expect([command, found[0].remote ?? remote]).toEqual([command, remote]);
      }
    }
    expect(compared).toBeGreaterThan(10);
    // Only a push that the settings send to several branches, or to none by name, may stay unresolved.
    if (!/refspec|detached/.test(name)) expect(unresolved).toEqual([]);
  });

  test.each([
    ['git checkout -q --orphan fresh', 'fresh'],
    ['git symbolic-ref refs/heads/link refs/heads/main; git symbolic-ref HEAD refs/heads/link', 'main'],
    ['git symbolic-ref HEAD refs/remotes/origin/main', undefined],
  ])('the current branch after `%s`', async (setup, branch) => {
    const { shell, destinations } = withRepository();
    shell(setup);
    expect((await destinations('git push origin HEAD')).map(({ name }) => name)).toEqual([branch]);
  });

  test('the reason counts the commits', async () => {
    const { judge } = withRepository();
    const reasons = {
      'git push origin HEAD:main': '`git push` would push 3 commits to `main` on `origin`.',
      'git push origin main': '`git push` would push 1 commit to `main` on `origin`.',
      'git push fork HEAD': '`git push` would push 4 commits to `agent/fix` on `fork`.',
      'git commit -qm a && git push': '`git push` would push to `agent/fix` on `origin`.',
      'git push -f': '`git push` would replace history on `agent/fix` on `origin`, pushing 3 commits.',
    };
    for (const [command, reason] of Object.entries(reasons)) expect((await judge(command)).reason).toBe(reason);
  });

  test('what may have moved HEAD or the settings leaves it unresolved', async () => {
    const { destinations } = withRepository();
    for (const command of [
      'git checkout main; git push',
      'git checkout main || true && git push',
      'true || git checkout main && git push',
      'git checkout main | cat && git push',
      '! git checkout main && git push',
      "bash -c 'git checkout main; true' && git push",
      'git checkout - && git push',
      'git checkout "$B" && git push',
      'git checkout --detach && git push',
      'gh pr checkout 12 && git push',
      'git rebase shared main && git push',
      'git symbolic-ref HEAD refs/heads/main && git push',
      'git symbolic-ref refs/heads/agent/a refs/heads/main && git push origin agent/a',
      'echo "ref: refs/heads/main" > .git/HEAD && git push',
      'git config remote.origin.push HEAD:main && git push',
      'git worktree add wt main && cd wt && git push',
      'frobnicate && git push',
      'git co main && git push',
      'for i in 1 2; do git push; git checkout main; done',
      '(sleep 1; git push) & git checkout main',
      "trap 'git push' EXIT; git checkout main",
      'GIT_DIR=../other/.git git push',
      'GIT_CONFIG_GLOBAL=mine git push',
      'HOME=. git push',
      'cd "$D" && git push',
      'ssh box git push',
      `${'git checkout agent/fix && '.repeat(70)}git config remote.origin.push agent/fix:main && git push origin agent/fix`,
      'git push --all',
      'git push --mirror',
      'git push origin :',
      'git push origin "$B"',
      'git push origin "agent/$B"',
      "git push origin 'refs/heads/*:refs/heads/*'",
      'git -c push.default=matching push',
    ])
      expect([command, (await destinations(command)).map(({ name }) => name)]).toEqual([command, [undefined]]);
  });

  test('ordinary steps before and after a push do not', async () => {
    const { destinations } = withRepository({ files: { 'a.txt': 'a' } });
    for (const command of [
      'git add -A; git commit -m "checkout main"; git push',
      'git push && git checkout main',
      'git pull --rebase && git push 2>&1 | tail -3',
      'git checkout -- a.txt; git checkout HEAD~1 a.txt; git push',
      'git config user.name a; git status; git branch -a; git push',
      'echo a > b.txt && npm test && git push',
      'git checkout agent/fix; git push',
      'set -e\ngit checkout main\ngit checkout agent/fix\ngit push',
      'git push -u origin $(git rev-parse --abbrev-ref HEAD)',
    ])
      expect([command, (await destinations(command))[0].name]).toEqual([command, 'agent/fix']);
  });

  test('a commit is resolved only for a policy that asks', async () => {
    expect(await withRepository().destinations('git commit -m a')).toEqual([]);
    const { judge } = withRepository({ policy: { rules: [{ action: 'deny', branch: 'main' }] } });
    expect((await judge('git commit -m a')).verdict).toBe('GREEN');
    expect((await judge('git checkout main && git pull')).verdict).toBe('GREEN');
    expect((await judge('git checkout main && git merge agent/fix')).verdict).toBe('RED');
    expect((await judge('git checkout main && git commit -m a')).reason).toBe(
      '`git commit` would reach the branch `main`, which is refused by the policy.',
    );
  });

  test("a remote's credential stays in its settings", async () => {
    const { shell, evaluate } = withRepository();
    shell(`git remote set-url origin 'https://me:${TOKEN}@git.invalid/shop.git?token=${TOKEN}'`);
    const { verdict } = await evaluate('git push');
    expect(verdict.effects[0].destination.address).toBe('https://git.invalid/shop.git');
    expect(JSON.stringify(verdict)).not.toContain(TOKEN);
  });
});

test('without a repository, a named branch counts as typed', async () => {
  const { destinations } = machine();
  expect(await destinations('git push origin agent/a')).toEqual([
    { kind: 'branch', name: 'agent/a', remote: 'origin' },
  ]);
  expect(await destinations('git push')).toEqual([{ kind: 'branch' }]);
});
