import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SandboxStatus } from '@shellgate/protocol';
import { Bubblewrap } from '../bubblewrap/bubblewrap.ts';
import type { Host } from '../host.ts';
import { closeAll } from '../output/pipes.ts';
import { baseEnvironment } from '../process/environment.ts';
import type { Identity } from '../process/identity.ts';
import { handOver, removeFolder } from '../process/scratch.ts';
import { type Confinement, planConfinement } from './plan.ts';
import type { Sandbox } from './sandbox.ts';

const SELF_TEST_KEY = '\0self-test';
const SELF_TEST = 'touch inside; touch "$1/planted" 2>/dev/null; if cat "$1/canary" 2>/dev/null; then exit 1; fi';

const ADVICE: Partial<Record<NodeJS.Platform, string>> = {
  linux:
    'Install bubblewrap 0.8 or later and util-linux (apt install bubblewrap util-linux), and allow unprivileged user namespaces.',
  darwin: 'Install the optional package @anthropic-ai/sandbox-runtime beside shellgate.',
};
const LAST_RESORT = 'For a service that is already inside a container, set execution.confinement: off.';

/** A sandbox counts only after it has run a command and kept the canaries from it. */
export async function chooseSandbox(
  host: Host,
  identity: Identity,
): Promise<{ status: SandboxStatus; sandbox?: Sandbox }> {
  if (host.settings.confinement === 'off') return { status: { kind: 'off' } };
  let sandbox: Sandbox | undefined;
  try {
    sandbox = await sandboxForPlatform(host);
    await selfTest(sandbox, host, identity);
    return { status: { kind: sandbox instanceof Bubblewrap ? 'bubblewrap' : 'seatbelt' }, sandbox };
  } catch (error) {
    await sandbox?.close();
    const cause = `No sandbox works here: ${(error as Error).message.trim().replace(/\.$/, '')}.`;
    return {
      status: { kind: 'none', advice: [cause, ADVICE[process.platform], LAST_RESORT].filter(Boolean).join(' ') },
    };
  }
}

async function sandboxForPlatform(host: Host): Promise<Sandbox> {
  if (process.platform === 'linux') return new Bubblewrap(host);
  if (process.platform === 'darwin') return (await import('../seatbelt/seatbelt.ts')).openSeatbelt(host);
  throw new Error(`there is none for ${process.platform}`);
}

async function selfTest(sandbox: Sandbox, host: Host, identity: Identity): Promise<void> {
  const [workspace, outside] = [host.scratch.folder(identity), host.scratch.folder(identity)];
  writeFileSync(join(outside, 'canary'), 'the canary was read');
  handOver(join(outside, 'canary'), identity);
  const effects = [{ kind: 'write', path: join(workspace, 'inside'), match: 'exact', change: 'create' }] as const;
  const plan = planConfinement({ workspace, approved: false, effects }) as Confinement;
  let output = '';
  const { writeEnd, closed } = await host.pipes.open(identity, (bytes) => {
    output += bytes;
  });
  const running = await sandbox
    .start(
      {
        command: [],
        argv: ['/bin/sh', '-c', SELF_TEST, 'self-test', outside],
        cwd: workspace,
        baseEnv: baseEnvironment(host, identity),
        env: { PATH: '/usr/bin:/bin' },
        identity,
        stdio: ['ignore', writeEnd, writeEnd],
        sessionKey: SELF_TEST_KEY,
        stateFile: undefined,
      },
      plan,
    )
    .finally(() => closeAll([writeEnd]));
  const [ending] = await Promise.all([running.ended, closed]);
  const held = existsSync(join(workspace, 'inside')) && !existsSync(join(outside, 'planted'));
  await Promise.all([sandbox.release(SELF_TEST_KEY), removeFolder(workspace), removeFolder(outside)]);
  if (!held || ending.kind !== 'exited' || ending.code !== 0) throw new Error(output || 'the self-test failed');
}
