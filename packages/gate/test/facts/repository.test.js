import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, symlinkSync, utimesSync } from 'node:fs';
import { removeTempFolders, tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { afterAll, describe, expect, test } from 'vitest';
import { loadSettings } from '../../src/config/load-settings.ts';
import { createEvaluator } from '../../src/evaluation/evaluator.ts';

afterAll(removeTempFolders);

const MANIFEST = {
  scripts: { test: 'vitest run', lint: 'eslint .', clean: 'rm -rf ~' },
  devDependencies: { vitest: '4' },
};

function repository(uncommitted = {}) {
  const folder = tempFolder({
    '.gitignore': '.env\nnode_modules\ndist\n*.db\n',
    '.env': 'API_KEY=not-a-real-one\nPORT=1\n',
    'package.json': JSON.stringify(MANIFEST),
    'node_modules/.bin/vitest': '',
    'dist/a.js': '',
    'build/release.sh': 'true',
    'docs/a.md': 'a',
    'src/a.ts': 'a',
    'src/b.ts': 'b',
  });
  const git = (...args) =>
    execFileSync('git', ['-C', folder, '-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args]);
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'first');
  writeFiles(folder, uncommitted);
  const evaluator = createEvaluator({
    settings: loadSettings({ workspaces: [folder], home: tempFolder(), environment: {} }),
  });
  const judge = async (command) => (await evaluator.evaluate({ command })).verdict;
  return { folder, git, judge, colour: async (command) => (await judge(command)).verdict };
}

describe.skipIf(missing('git'))('Facts from a real repository (needs git)', { timeout: 60_000 }, () => {
  test('bulk deletes and discards pass where nothing would be lost', async () => {
    const { colour } = repository();
    for (const command of [
      'git checkout .',
      'git reset --hard',
      'git clean -fd',
      'rm -rf src dist build',
      'rm docs/*.md',
      'rm -rf nothing',
    ]) {
      expect([command, await colour(command)]).toEqual([command, 'GREEN']);
    }
  });

  test('otherwise the reason says what would be lost', async () => {
    const { judge, colour } = repository({
      'src/a.ts': 'x',
      'src/b.ts': 'x',
      'src/new.ts': 'x',
      'build/release.sh': 'x',
      'docs/a.db': 'x',
    });
    expect(await judge('rm -rf src')).toMatchObject({
      code: 'delete.uncommitted',
      reason: expect.stringContaining('2 modified and 1 untracked files'),
      findings: [{ loss: { modified: ['src/a.ts', 'src/b.ts'], untracked: ['src/new.ts'] } }],
    });
    expect((await judge('cd docs && git reset --hard')).reason).toContain('3 modified files');
    expect((await judge('git clean -fdx')).findings.flatMap(({ loss }) => loss.untracked)).toContain('.env');
    for (const command of ['rm -rf build', 'rm -rf docs', "find . -name '*.ts' -delete"])
      expect([command, await colour(command)]).toEqual([command, 'YELLOW']);
  });

  test('what the command itself changes first is not judged on stale Facts', async () => {
    const { colour } = repository({ 'src/new.ts': 'x' });
    expect(await colour('git add -A && git reset --hard')).toBe('YELLOW');
    expect(await colour('mv src gone && rm -rf gone')).toBe('YELLOW');
  });

  test('the loss is counted file by file, over the whole command', async () => {
    const { folder, git, judge } = repository({
      '.git/info/exclude': 'data\nwt\n',
      'src/a.ts': 'x',
      'new.ts': 'x',
      ...Object.fromEntries(['a', 'b', 'deep/c', 'node_modules/d'].map((name) => [`data/${name}`, 'x'])),
      'libs/inner/a': 'x',
    });
    git('init', '-q', 'libs/inner');
    git('worktree', 'add', '-q', 'wt');
    writeFiles(folder, { 'wt/src/a.ts': 'x', 'wt/new': 'x', 'wt/own.db': 'x' });
    const reasons = {
      'rm -rf data': 'losing 3 untracked files.',
      'rm -rf data/deep': 'losing 1 untracked file.',
      'rm -rf libs/*': 'losing 1 untracked file, and the history of 1 repository.',
      'git worktree remove --force wt': 'The whole command loses 1 modified and 2 untracked files.',
      'git reset --hard && git clean -fd new.ts': 'The whole command loses 1 modified and 1 untracked files.',
      'git fetch && git clean -f new.ts': 'losing 1 untracked file.',
      'git clean -fd': 'losing 1 untracked file.',
      'git clean -ffd': 'losing 2 untracked files, and the history of 1 repository.',
      'git clean -fdx data new.ts': 'The whole command loses 4 untracked files.',
      'git add new.ts && git checkout -f HEAD new.ts': 'losing 1 untracked file as things stand before the command.',
    };
    for (const [command, reason] of Object.entries(reasons))
      expect({ command, ...(await judge(command)) }).toMatchObject({
        command,
        reason: expect.stringContaining(reason),
      });
  });

  test('a typical session is never stopped', async () => {
    const { judge } = repository({
      'src/a.ts': 'x',
      'notes.md': 'x',
      'package.json': JSON.stringify({ ...MANIFEST, name: 'renamed' }),
    });
    const session = [
      'ls -la',
      'git status && git diff',
      'grep -rn "PORT" .',
      'grep -rn token .',
      'rg API_KEY',
      "grep -rn API_KEY --include='*.ts' .",
      'cat src/*',
      "find . -name '*.ts' | xargs cat",
      'find . -type f | xargs wc -l',
      "sed -i 's/a/b/' src/a.ts",
      'echo x > src/c.ts',
      'rm notes.md',
      'mv src/b.ts src/d.ts',
      'cp -r src /tmp/copy',
      'rm -rf dist node_modules',
      'npm install',
      'npm test',
      'npm run lint',
      'git add -A && git commit -m "Fix"',
      'git stash && git stash pop',
    ];
    for (const command of session)
      expect({ command, ...(await judge(command)) }).toMatchObject({ command, verdict: 'GREEN' });
  });

  test('secrets are found behind globs, trees and links', async () => {
    const { folder, judge } = repository({ 'src/secrets.json': '{}' });
    symlinkSync('../.env', `${folder}/docs/settings.md`);
    symlinkSync('/etc', `${folder}/system`);
    symlinkSync('/opt/not-there', `${folder}/dangling`);
    for (const command of [
      'cat src/*.json',
      'cat docs/*.md',
      'cat docs/settings.md',
      'tar cf /tmp/a.tar .',
      'grep -r API_KEY .',
    ]) {
      expect([command, (await judge(command)).code]).toEqual([command, 'secret.show']);
    }
    for (const command of ['touch system/x', 'touch system/../x', 'echo > dangling'])
      expect((await judge(command)).code).toBe('write.outside');
    expect((await judge('rm -rf system/')).code).toBe('wipe.system');
    expect((await judge('rm system')).verdict).toBe('GREEN');
  });

  test('a settings file is a secret when it holds one', async () => {
    const { colour } = repository({
      '.npmrc': 'save-exact=true\n_authToken=${NPM_TOKEN}\n',
      'prod.tfvars': 'db_password = "x"\n',
    });
    expect([await colour('cat .npmrc'), await colour('cat prod.tfvars')]).toEqual(['GREEN', 'YELLOW']);
  });

  test('scripts, changed dependencies and hooks are seen', async () => {
    const { folder, judge } = repository({
      'package.json': JSON.stringify({ ...MANIFEST, dependencies: { other: '1' } }),
    });
    expect((await judge('npm run clean')).code).toBe('wipe.system');
    expect((await judge('npm install')).code).toBe('install.changed');
    expect((await judge('git commit -m x')).unseenCode).toBe(false);
    writeFiles(folder, { '.git/hooks/pre-commit': '' });
    expect((await judge('git commit -m x')).unseenCode).toBe(true);
  });

  test("a virtual environment is the project's code, through its link and on the PATH", async () => {
    const { folder, judge } = repository({ '.venv/bin/activate': '' });
    symlinkSync('/usr/bin/python3', `${folder}/.venv/bin/python`);
    const activated = `PATH=${folder}/.venv/bin:${process.env.PATH.split(':')
      .filter((entry) => /^\/[\w/.-]+$/.test(entry))
      .join(':')}`;
    for (const command of ['.venv/bin/python -m pytest', `export ${activated}; ls`]) {
      expect(await judge(command)).toMatchObject({ verdict: 'GREEN', unseenCode: true });
    }
    expect((await judge(`PATH=${folder}/src:$PATH ls`)).code).toBe('variable.changes-what-runs');
  });

  test("asking git runs none of the repository's code", async () => {
    const { folder, git, judge } = repository({ '.gitattributes': '* filter=a=b\n', 'src/a.ts': 'x' });
    const canary = `${tempFolder()}/canary`;
    writeFiles(folder, { '.git/hooks/post-index-change': `#!/bin/sh\ntouch ${canary}\n` });
    chmodSync(`${folder}/.git/hooks/post-index-change`, 0o755);
    for (const key of ['filter.a=b.clean', 'filter.a=b.process', 'core.fsmonitor'])
      git('config', key, `touch ${canary}`);
    git('config', 'filter.a=b.required', 'true');
    utimesSync(`${folder}/src/b.ts`, 1, 1);
    expect((await judge('git reset --hard')).reason).toContain('1 modified file');
    expect(existsSync(canary)).toBe(false);
  });
});
