import { runCli } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { expect, test } from 'vitest';

const restore = { command: 'git checkout .', files: { 'a.js': '' } };
const RECORDS = [
  { ...restore, git: {}, expect: 'GREEN' },
  { ...restore, git: { modified: ['a.js'] }, expect: 'YELLOW' },
  { ...restore, git: '4f2a9c1', env: 'staging', expect: 'YELLOW' },
  { command: 'rm -rf data', files: { 'data/a.csv': '' }, git: { ignored: ['data'] }, expect: 'YELLOW' },
  { command: 'rm -rf data', files: { 'data/a.csv': '' }, git: {}, expect: 'GREEN' },
  { command: 'rm -rf "$DIR"', env: { DIR: 'dist', CI: 1 }, expect: 'GREEN' },
];
const TABLE =
  'command,git,env,expect\ngit checkout .,{},staging,GREEN\ngit checkout .,"{""modified"":[""a""]}",,YELLOW\n';

test("a record's variables and git state count, in JSON and in a table", { timeout: 60_000 }, async () => {
  const cwd = tempFolder({ 'a.jsonl': RECORDS.map((record) => JSON.stringify(record)).join('\n'), 'b.csv': TABLE });
  const { stdout } = await runCli(['replay', 'a.jsonl', 'b.csv'], { cwd, env: { SHELLGATE_HOME: tempFolder() } });
  expect(stdout).toContain('every expectation is met: 8 of 8');
});
