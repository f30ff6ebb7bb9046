import type { SandboxStatus } from '@shellgate/protocol';
import { appArmorAdvice, LINUX_REQUIREMENTS } from '../bubblewrap/advice.ts';
import { Bubblewrap } from '../bubblewrap/bubblewrap.ts';
import type { RunnerHost } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import type { Sandbox } from './sandbox.ts';
import { selfTest } from './self-test.ts';

const ADVICE: Partial<Record<NodeJS.Platform, string>> = {
  linux: LINUX_REQUIREMENTS,
  darwin: 'Install the optional package @anthropic-ai/sandbox-runtime beside shellgate.',
};
const LAST_RESORT = 'For a service that is already inside a container, set execution.confinement: off.';

/** A sandbox counts only after it has passed its self-test. */
export async function chooseSandbox(
  host: RunnerHost,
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
    const advice = appArmorAdvice(cause, host) ?? [ADVICE[process.platform], LAST_RESORT].filter(Boolean).join(' ');
    return { status: { kind: 'none', advice: `${cause} ${advice}` } };
  }
}

async function sandboxForPlatform(host: RunnerHost): Promise<Sandbox> {
  if (process.platform === 'linux') return new Bubblewrap(host);
  if (process.platform === 'darwin') return (await import('../seatbelt/seatbelt.ts')).openSeatbelt(host);
  throw new Error(`there is none for ${process.platform}`);
}
