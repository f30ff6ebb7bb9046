// What `interfaces.js` times. `scale` is 1 or 10. The commands that run are harmless, and run in a temp folder.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

export const SECRET = 'made-up-Zq81kTw0pLx73Nv5';
const ALL = ['library', 'http', 'mcp', 'hook', 'cli'];
/** It does next to nothing, and shellgate does not know it. */
const UNSEEN = 'pathchk a';

export const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

export const FEATURES = {
  verdict: {
    size: 'A command of 10 lines',
    through: ALL,
    work: (via, scale, round) => via.judge(many(10 * scale, (n) => `head -n ${round} lib/${n}.js | wc -l`).join('\n')),
  },
  contained: {
    size: 'A delete and an unknown program, in 1,000 files',
    through: ['hook', 'cli'],
    work: (via) => via.judgeContained(`rm build.log && ${UNSEEN}`),
  },
  reported: {
    size: '5 scripts in `files`, and 5 variables in `env`',
    through: ['library', 'http', 'cli'],
    work: (via, scale, round) =>
      via.judgeReported({
        command: many(5 * scale, (n) => `sh s${n}.sh`).join(' && '),
        context: { os: 'linux', shell: 'bash', cwd: '/srv/app', workspace: '/srv/app' },
        files: Object.fromEntries(
          many(5 * scale, (n) => [`s${n}.sh`, `set -e\nmkdir -p out\necho ${round} > out/${n}\n`]),
        ),
        env: Object.fromEntries(many(5 * scale, (n) => [`STEP_${n}`, 'quiet'])),
      }),
  },
  rules: {
    size: '`git push` under 30 rules with conditions',
    through: ALL,
    rules: (scale) => [
      ...many(10 * scale, (n) => [
        { action: 'deny', branch: `release-${n}/*` },
        { action: 'ask', target: `*prod-${n}*` },
        { action: 'deny', package: `@banned-${n}/*` },
      ]).flat(),
      { action: 'allow', code: 'git.push', branch: 'agent/*' },
    ],
    work: (via) => via.judge('git push origin HEAD:agent/fix'),
  },
  run: {
    size: 'A confined run in 1,000 files',
    through: ALL,
    work: (via) => via.run(UNSEEN),
  },
  redaction: {
    size: '100 KB of output with 20 secrets',
    through: ALL,
    async work(via) {
      const { output } = await via.run('cat build.log');
      assert(output.includes('[REDACTED]') && !output.includes(SECRET));
    },
  },
  undo: {
    size: 'An edit of 10 files in 1,000, and its undo',
    through: ALL,
    async work(via) {
      const { id } = await via.run('sed -i s/const/let/ lib/*.js');
      assert.match(readFileSync('lib/0.js', 'utf8'), /let/);
      await via.undo(id);
      assert.match(readFileSync('lib/0.js', 'utf8'), /const/);
    },
  },
  'file-tool': {
    size: 'A write of 10 KB in 1,000 files',
    through: ['hook'],
    work: (via, scale, round) => via.write('notes.md', `${round}: a line of 25 letters\n`.repeat(400 * scale)),
  },
  audit: {
    size: 'The oldest of 10,000 records, by its code',
    through: ['library', 'http', 'cli'],
    needsAuditLog: true,
    work: async (via) => assert.equal(await via.countRecords('unknown.program'), 1),
  },
  approval: {
    size: 'Asked, approved and run, with 10 more waiting',
    through: ALL,
    rules: () => [{ action: 'ask', program: 'echo' }],
    async prepare(via, scale) {
      for (let n = 0; n < 10 * scale; n++) await via.ask(`echo waiting-${n}`);
    },
    work: async (via, _, round) => assert.match(await via.askAndApprove(`echo round-${round}`), /round/),
  },
};
