import { execFileSync } from 'node:child_process';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { loadSettings } from '../../src/config/load-settings.ts';
import { createEvaluator } from '../../src/evaluation/evaluator.ts';

const TOKEN = ['gh', 'p_', 'k7Qp2Zx9Lm4Vt8Rb3Nc6'.repeat(2)].join('');
const ENV = 'PAY_API_KEY=made-up-value-123456\nPORT=3000\n';

afterEach(() => vi.unstubAllEnvs());

/** A repository with `committed` in its first commit, `files` written since, and a home folder beside it. */
function project({ committed = {}, files = {}, home = {}, ...options }) {
  const workspace = tempFolder({ 'src/a.js': 'useState()\n', ...committed });
  vi.stubEnv('HOME', tempFolder(home));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd: workspace });
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'First'],
  ])
    git(...args);
  writeFiles(workspace, files);
  const settings = loadSettings({ home: tempFolder(), workspaces: [workspace], environment: {}, ...options });
  const evaluator = createEvaluator({ settings });
  const evaluate = (command, how) => evaluator.evaluate({ command, context: { cwd: workspace } }, how);
  async function asking(commands) {
    const evaluations = await Promise.all(commands.map((command) => evaluate(command)));
    return commands.filter((_, index) => evaluations[index].verdict.verdict !== 'GREEN');
  }
  async function check(asks, passes) {
    expect(await asking([...asks, ...passes])).toEqual(asks);
  }
  return { workspace, git, evaluate, check };
}

describe.skipIf(missing('git'))('secrets by content (needs git)', { timeout: 60_000 }, () => {
  test('a search asks only when it would print a secret', async () => {
    const { check, evaluate } = project({
      committed: { '.gitignore': '.env\nsecrets.yaml\nbuild\n' },
      files: {
        '.env': ENV,
        'build/.env': 'MAIL_PASSWORD=swordfish\n',
        'secrets.yaml': 'queue_password: swordfish\n',
        'web/.npmrc': `save-exact=true\n//example.com/:_authToken=${TOKEN}\n`,
      },
    });
    await check(
      [
        ...[
          'grep -r PAY_ .',
          'grep -ri pay_',
          'grep -rE "useState|made" .',
          'grep -rv useState .',
          'grep -r -B1 PORT .',
        ],
        ...[
          'grep -r MAIL_ *',
          'grep -r example.com web',
          'grep -r "$(cat word)" .',
          'grep -rf words .',
          'grep -r PAY_ ..',
        ],
        ...[
          'find . -type f | xargs grep PAY_',
          'rg -uu PAY_',
          'rg --no-ignore queue',
          'rg --hidden _auth',
          'grep _auth web/.npmrc',
        ],
      ],
      [
        ...[
          'grep -rn useState .',
          'grep -r pay_ .',
          'grep -r PORT .',
          'grep -r PAY_ src',
          'grep -r PAY_ *',
          'grep -rl PAY_ .',
        ],
        ...['grep -r PAY_ --include=*.js .', 'grep -r PAY_ --exclude=.env .', 'grep -r MAIL_ --exclude-dir=build .'],
        ...['rg PAY_', 'rg --hidden PAY_', 'rg queue', 'git grep PAY_', 'grep save-exact web/.npmrc'],
      ],
    );
    expect((await evaluate('grep -r PAY_ .')).verdict.reason).toContain('`.env`');
  });

  test('a sandbox hides a file from a search, unless git tracks it', async () => {
    const { evaluate } = project({ committed: { 'old/.env': 'OLD_TOKEN=swordfish\n' }, files: { '.env': ENV } });
    expect((await evaluate('grep -r PAY_ .', { containment: 'contained' })).outcome).toBe('contain');
    expect((await evaluate('grep -r OLD_ .', { containment: 'contained' })).outcome).toBe('ask');
  });

  test('a guess at a secret that hits asks, whether the search prints, lists or counts, in a sandbox too', async () => {
    const { check, evaluate } = project({
      committed: { '.gitignore': '.env\n.npmrc\n' },
      files: { '.env': ENV, '.npmrc': `//example.com/:_authToken=${TOKEN}\n` },
    });
    const hits = [
      'grep -r made-up .',
      'grep -rc "KEY=[a-m]" .',
      'grep -rq made .',
      'grep -rL made .',
      'grep -rvc KEY=m .',
    ];
    hits.push('rg -uu -l made', 'git grep --no-index -c made', 'grep -c k7Qp .npmrc');
    await check(hits, [
      'grep -rc "KEY=[n-z]" .',
      'grep -rli api_key .',
      'grep -rc "" .',
      'grep -c authToken .npmrc',
      'rg -uu --files',
    ]);
    const contained = async (command) => (await evaluate(command, { containment: 'contained' })).verdict;
    for (const command of hits)
      expect(await contained(command), command).toMatchObject({ code: 'secret.show', verdict: 'YELLOW' });
    // What passes unasked is the same for a right guess and a wrong one.
    const [right, wrong] = [await contained('grep -rE "KEY=($|m)" .'), await contained('grep -rE "KEY=($|z)" .')];
    expect([right.verdict, right.findings]).toEqual(['GREEN', wrong.findings]);
  });

  test("the operator's own secret files count in a search, and their values are hidden", async () => {
    const { check, evaluate } = project({
      files: { 'vault/db.txt': 'DB_PASSWORD=swordfish\n' },
      secretPaths: ['vault/**'],
    });
    await check(['grep -r DB_ .'], ['grep -r useState .']);
    expect((await evaluate('true')).redactor.redact('a swordfish')).toBe('a [REDACTED]');
  });

  test('a settings or start-up file is a secret if it holds one', async () => {
    const settings = (value) => JSON.stringify({ env: { TRACKER_API_KEY: value }, model: 'large' }, null, 2);
    const commands = [
      'cat ~/.claude/settings.json',
      'cat ~/.zshrc',
      'grep TOKEN ~/.zshrc',
      'cat .mcp.json',
      'grep -h TRACKER ~/.zshrc*',
      'cat ~/.claude/settings*',
    ];
    const holding = {
      '.claude/settings.json': settings('made-up-value'),
      '.zshrc': 'alias l=ls\nexport TRACKER_TOKEN=swordfish\n',
    };
    await project({ home: holding, files: { '.mcp.json': settings(TOKEN) } }).check(commands, ['grep alias ~/.zshrc']);
    const clean = {
      '.claude/settings.json': settings('$KEY'),
      '.zshrc': 'export TRACKER_TOKEN=$(pass show tracker)\n',
    };
    await project({ home: clean, files: { '.mcp.json': settings('') } }).check([], commands);
    await project({}).check(['cat ~/.claude/settings.json', 'grep TOKEN ~/.zshrc'], ['grep alias ~/.zshrc']);
  });

  test('a commit that would add a secret file asks, and names it', async () => {
    const { check, evaluate, git } = project({ files: { 'api/.env': ENV, 'src/a.js': 'changed\n' } });
    await check(
      [
        'git add -A && git commit -m a',
        'git add . ; git commit -m a',
        'git add api && git commit -m a',
        'cd src && git add -A && git commit -m a',
      ],
      [
        ...['git add -A', 'git commit -am a', 'git add src && git commit -m a', 'git add -u && git commit -m a'],
        ...['cd src && git add . && git commit -m a', 'echo .env >> .gitignore && git add -A && git commit -m a'],
      ],
    );
    git('add', '-A');
    expect((await evaluate('git commit -m a')).verdict).toMatchObject({
      code: 'secret.commit',
      reason: '`git commit` would commit a secret in `api/.env`.',
    });
  });

  test('so does one that adds a password in a file that looks like settings', async () => {
    const settings = `<?php define('DB_PASSWORD', '${'7c1e9a40'}${'b3d85f62e9a1c704'}');\n`;
    const { check } = project({
      committed: { '.gitignore': 'db-config.php\n' },
      files: { 'wp-config.php': settings, 'db-config.php': settings },
    });
    await check(['git add -A && git commit -m a', 'git add -f db-config.php'], []);
  });

  test('so does one that adds a token, but not one that keeps a token or leaves it out', async () => {
    const { check, git, workspace } = project({
      committed: { 'old.js': `const a = '${TOKEN}';\n`, '.gitignore': '.env\n' },
      files: { 'old.js': `const a = '${TOKEN}';\nmore();\n`, '.env': ENV },
    });
    const commit = 'git add -A && git commit -m a';
    await check([`echo ${TOKEN} > new.js && ${commit}`, `echo A=b > .env.local && ${commit}`], [commit]);
    writeFiles(workspace, { 'src/a.js': `const b = '${TOKEN}';\n` });
    await check(['git commit -am a', 'git commit -m a src/a.js'], ['git commit -m a']);
    git('add', '-A');
    writeFiles(workspace, { 'src/a.js': 'cleaned, but not staged again\n' });
    await check(['git commit -m a'], [commit]);
  });

  test('a large change is checked to its last file', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 3000 }, (_, n) => [`gen/${n}.js`, `export const key${n} = ${n};\n`]),
    );
    const { check, workspace } = project({ files });
    await check([], ['git add -A && git commit -m a']);
    writeFiles(workspace, { 'zz.txt': TOKEN });
    await check(['git add -A && git commit -m a'], []);
  });
});
