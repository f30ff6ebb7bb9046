import { join } from 'node:path';
import { ExecutionSettings } from '@shellgate/protocol';
import { tempFolder } from '@shellgate/test-support/folders';
import { expect, onTestFinished, test } from 'vitest';
import { planConfinement } from '../../src/confinement/plan.ts';
import { closeHost, openHost } from '../../src/host.ts';
import { identityChooser } from '../../src/process/identity.ts';
import { openSeatbelt } from '../../src/seatbelt/seatbelt.ts';
import { code, network } from '../setting.js';

/** The command line that the real runtime makes of a plan. Nothing is started: only macOS could enforce it. */
async function commandLineFor(workspace, effects) {
  const host = openHost({
    settings: ExecutionSettings.parse({}),
    stateFolder: tempFolder(),
    protectedPaths: [],
    environment: { PATH: process.env.PATH, HOME: tempFolder() },
  });
  onTestFinished(() => closeHost(host));
  let commandLine;
  const startUnconfined = ({ argv }) => {
    commandLine = argv.at(-1);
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
  return commandLine;
}

test('a plan becomes a Seatbelt profile', async () => {
  const workspace = tempFolder({ '.env': 'A=1' });
  const commandLine = await commandLineFor(workspace, [code(workspace)]);
  const rule = (action, path) => new RegExp(`\\(${action}[^(]*(\\([^()]*\\)\\s*)*\\(subpath "${path}"\\)`);
  expect(commandLine).toContain('/usr/bin/sandbox-exec');
  expect(commandLine).toMatch(rule('allow file-write', workspace));
  expect(commandLine).toMatch(rule('deny file-read', join(workspace, '.env')));
  expect(commandLine).toMatch(rule('deny file-write', join(workspace, '.husky')));
  expect(commandLine).not.toMatch(/\(allow network\*\)|canary/);
  expect(await commandLineFor(workspace, [network('*')])).toContain('(allow network*)');
});

test('a path that Seatbelt would read as a pattern is refused', async () => {
  const workspace = tempFolder({ '[id]/.env': 'A=1' });
  await expect(commandLineFor(workspace, [code(workspace)])).rejects.toThrow('for a pattern');
});
