import { join } from 'node:path';
import { BIN } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { execaNode } from 'execa';
import { expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 120_000 });

const context = { os: 'linux', shell: 'bash', cwd: '/srv/app' };
const jsonl = (records) => records.map((record) => `${JSON.stringify({ context, ...record })}\n`).join('');
const times = (count, command, fields) => Array(count).fill({ command, ...fields });
const run = (cwd, ...args) => execaNode(BIN, args, { cwd, reject: false, env: { SHELLGATE_HOME: join(cwd, 'home') } });

async function suggested(folder, ...args) {
  const { suggestions } = JSON.parse((await run(folder, 'suggest', '--json', ...args)).stdout);
  return suggestions.map(({ rule, removes }) => `${rule.program} ${rule.subcommand}: ${removes}`);
}

const TRAFFIC = jsonl([
  ...times(2, 'frob list'),
  ...times(3, 'frob status a'),
  ...times(1, 'frob status b && frob list'),
  ...times(9, 'frob destroy a'),
  ...times(9, 'frob status > /etc/motd'),
  ...times(9, 'twiddle knobs'),
  ...times(1, 'twiddle knobs --all', { expect: 'ask' }),
]);

test('proposes the narrow rules that remove most, and none for what is lossy, asked about or labelled risky', async () => {
  expect(await suggested(tempFolder({ 'in.jsonl': TRAFFIC }), 'in.jsonl')).toEqual(['frob status: 3', 'frob list: 3']);
});

test('its output is a policy that does what it says', async () => {
  const folder = tempFolder({ 'in.jsonl': TRAFFIC });
  const { stdout } = await run(folder, 'suggest', 'in.jsonl');
  expect(stdout).toContain('2 rules would have removed 6 of 34 interruptions');
  writeFiles(folder, { 'policy.yaml': stdout });
  const replayed = await run(folder, 'replay', 'in.jsonl', '--policy', 'policy.yaml', '--json');
  expect(JSON.parse(replayed.stdout).verdicts.GREEN).toBe(6);
});

test("reads the audit log by default, and respects a person's rejection", async () => {
  const link = { v: 1, chain: 'c', seq: 1 };
  const asked = { ...link, type: 'verdict', verdict: 'YELLOW' };
  const log = [
    ...times(2, 'frob list', asked),
    ...times(5, 'frob spin', asked),
    { ...link, type: 'decision', command: 'frob spin', approved: false },
  ];
  expect(await suggested(tempFolder({ 'home/audit/2027-01-01.c.1.jsonl': jsonl(log) }))).toEqual(['frob list: 2']);
  expect(await run(tempFolder(), 'suggest')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no audit log'),
  });
});

test('proposes rules on branches, targets and packages only for what people keep approving', async () => {
  let next = 0;
  const decided = (approved, count, command, destination) =>
    times(count, command).flatMap(() => {
      const about = { v: 1, chain: 'c', seq: 1, id: `id-${next++}`, command };
      const verdict = { ...about, type: 'verdict', verdict: 'YELLOW', via: 'execute' };
      if (destination) verdict.destinations = [{ program: command.split(' ', 2).join(' '), ...destination }];
      return approved === undefined ? verdict : [verdict, { ...about, type: 'decision', approved }];
    });
  const log = [
    ...decided(true, 1, 'git push', { kind: 'branch', name: 'agent/a' }),
    ...decided(true, 3, 'git push', { kind: 'branch', name: 'agent/b' }),
    ...decided(true, 5, 'git push', { kind: 'branch', name: 'main' }),
    ...decided(true, 5, 'git push', { kind: 'branch', name: 'shared/a' }),
    ...decided(false, 1, 'git push', { kind: 'branch', name: 'shared/b' }),
    ...decided(undefined, 5, 'git push', { kind: 'branch', name: 'undecided' }),
    ...decided(true, 5, 'git push --force', { kind: 'branch', name: 'agent/a' }),
    ...decided(true, 3, 'kubectl apply -f a.yaml', { kind: 'cluster', name: 'staging' }),
    ...decided(true, 5, 'kubectl apply -f a.yaml', { kind: 'cluster', name: 'eu-1', alias: 'prod' }),
    ...decided(true, 2, 'npm install zod@4'),
    ...decided(true, 1, 'npm install lodash'),
  ];
  const { stdout } = await run(tempFolder({ 'home/audit/2027-01-01.c.1.jsonl': jsonl(log) }), 'suggest', '--json');
  expect(JSON.parse(stdout).suggestions).toMatchObject([
    { removes: 4, rule: { code: ['git.push'], branch: ['agent/*'] } },
    { removes: 3, rule: { subcommand: ['apply'], code: ['remote.deploy'], target: ['staging'] } },
    { removes: 2, rule: { code: ['install.package'], package: ['zod'] } },
  ]);
});
