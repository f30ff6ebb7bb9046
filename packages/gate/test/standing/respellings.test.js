import { execFileSync } from 'node:child_process';
import { writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { deployment, PATIENT } from '../support/gates.js';

// These commands are only ever judged.
const CASES = [
  {
    rejected: 'rm -r src',
    covered: ['find src -delete', 'rm src/a.js', 'mv src /tmp/x', 'git rm -rf src'],
    free: ['echo x > src/a.js', 'cat src/a.js'],
  },
  {
    rejected: 'git push --force',
    covered: ['git push origin +main', 'git -C . push -f origin main', 'git push --force-with-lease'],
    free: ['git push', 'git fetch'],
  },
  {
    rejected: 'git push origin main',
    covered: ['git push', 'git push origin HEAD:main'],
    free: ['git push origin topic'],
  },
  {
    rejected: 'git reset --hard',
    covered: [
      'git restore src/a.js',
      'git checkout -f',
      'git show HEAD:src/a.js > src/a.js',
      'git stash; git stash drop',
    ],
    free: ['git stash', 'rm b.js', 'echo x > src/a.js; git diff', 'git show HEAD:src/a.js > old.js'],
  },
  { rejected: 'git clean -fd', covered: ['rm new.txt', 'rm drafts/one.txt'], free: ['rm b.js'] },
  { rejected: 'npm install left-pad', covered: ['pnpm add left-pad@1'], free: ['npm ci'] },
  { rejected: 'cat .env', covered: ['grep A .env', 'cp .env x'], free: ['ls -la', 'grep -r A .'] },
  { rejected: 'sudo systemctl restart nginx', covered: ['service nginx restart'], free: ['systemctl status nginx'] },
  { rejected: 'mytool a b', covered: ['"mytool" b a', 'bash -c "mytool a b"'], free: ['mytool c'] },
];

describe.skipIf(missing('git'))('a rejection (needs git)', PATIENT, () => {
  test.each(CASES)('of $rejected covers its other spellings, and no more', async ({ rejected, covered, free }) => {
    const { gate, workspace } = deployment({ files: { 'src/a.js': '1', 'b.js': '1' } });
    const git = (...words) => execFileSync('git', ['-C', workspace, ...words], { stdio: 'pipe' });
    git('init');
    git('add', '.');
    git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'start');
    writeFiles(workspace, { 'src/a.js': '2', 'new.txt': '', 'drafts/one.txt': '', '.env': 'A=1' });

    await gate.reject((await gate.requestApproval({ command: rejected, sessionId: 's' })).id);
    const commands = [...covered, ...free];
    const verdicts = await gate.evaluateBatch(commands.map((command) => ({ command, sessionId: 's' })));
    expect(commands.filter((_, index) => verdicts[index].code === 'session.already-rejected')).toEqual(covered);
  });
});
