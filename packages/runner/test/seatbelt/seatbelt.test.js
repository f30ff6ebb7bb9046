import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ExecutionSettings } from '@shellgate/protocol';
import { tempFolder } from '@shellgate/test-support/folders';
import { expect, onTestFinished, test } from 'vitest';
import { planConfinement } from '../../src/confinement/plan.ts';
import { closeHost, openHost } from '../../src/host.ts';
import { identityChooser } from '../../src/process/identity.ts';
import { openSeatbelt } from '../../src/seatbelt/seatbelt.ts';
import { code, network, write } from '../setting.js';

/** The profile and the start script for a plan. Nothing is started: only macOS could enforce it. */
async function filesFor(workspace, effects) {
  const host = openHost({
    settings: ExecutionSettings.parse({}),
    stateFolder: tempFolder(),
    protectedPaths: [],
    reservedPorts: [7301],
    environment: { PATH: process.env.PATH, HOME: tempFolder() },
  });
  onTestFinished(() => closeHost(host));
  let files;
  const startUnconfined = ({ argv }) => {
    files = { profile: readFileSync(argv[2], 'utf8'), script: readFileSync(argv[4], 'utf8') };
    return { ended: Promise.resolve() };
  };
  const seatbelt = await openSeatbelt({ ...host, startUnconfined });
  const launch = {
    command: [],
    argv: ['true'],
    cwd: workspace,
    baseEnv: {},
    env: { A: 'canary' },
    identity: identityChooser(host)(workspace),
  };
  await seatbelt.start(launch, planConfinement({ workspace, approved: false, effects }));
  return files;
}

/** The filters of all rules with this action. */
const filtersOf = (profile, action) =>
  profile
    .split(/\n(?=\()/)
    .filter((rule) => rule.startsWith(`(${action}\n`))
    .join('\n');

test('a plan becomes a Seatbelt profile', async () => {
  const workspace = tempFolder({ '[id]/a "b"/.env': 'A=1' });
  const { profile, script } = await filesFor(workspace, [code(workspace)]);
  expect(profile).toMatch(/^\(version 1\)\n\(deny default.*\(allow process-fork\)/s);
  expect(filtersOf(profile, 'allow file-write*')).toContain(`(subpath "${workspace}")`);
  expect(filtersOf(profile, 'deny file-read*')).toContain(`(subpath "${workspace}/[id]/a \\"b\\"/.env")`);
  expect(filtersOf(profile, 'deny file-write*')).toContain(`(subpath "${join(workspace, '.husky')}")`);
  expect(filtersOf(profile, 'deny file-write-unlink file-write-create')).toContain(
    `(literal "${join(workspace, '.claude')}")`,
  );
  expect(profile).not.toContain('canary');
  expect(script).toMatch(/export TMPDIR='(.*)'\nexport TMPPREFIX='\1\/zsh'/);
  const bare = profile.replace(/"(\\.|[^"\\])*"|^;.*/gm, '');
  expect(bare.split('(').length).toBe(bare.split(')').length);
});

test('git init is denied nothing', async () => {
  const workspace = tempFolder();
  const { profile } = await filesFor(workspace, [write(workspace, { change: 'repository' })]);
  expect(profile).not.toMatch(/\.git\/hooks|\.gitmodules/);
});

test("offline, it listens on loopback alone and reaches none of the host's known services", async () => {
  const workspace = tempFolder();
  const { profile } = await filesFor(workspace, [code(workspace), network('loopback', { access: 'send', port: 6379 })]);
  expect(profile).not.toMatch(/"\*:\*"|trustd/);
  expect(filtersOf(profile, 'deny network-outbound').match(/\b(7301|5432|6379)\b/g)).toEqual(['7301', '5432']);
});

test("online, it can check certificates, and reaches no daemon's socket", async () => {
  const { profile } = await filesFor(tempFolder(), [network('*')]);
  expect(profile).toContain('com.apple.trustd.agent');
  expect(profile).not.toContain('network*');
  const allowed = filtersOf(profile, 'allow network-outbound');
  expect(allowed).toContain('(remote ip "*:*")');
  expect(allowed.match(/subpath "(?!.*shellgate-run-)[^"]+/g)).toEqual(['subpath "/private/var/run/mDNSResponder']);
});
