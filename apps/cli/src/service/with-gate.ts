import { homedir } from 'node:os';
import { workspaceFault } from '@shellgate/analyzer';
import { findRepository } from '@shellgate/gate/internal';
import type { GateApi } from '@shellgate/protocol';
import { connect, type ServiceFlags, serviceAddress } from './connect.ts';

/** Uses the service if there is one. Otherwise it opens the state folder itself, for the project that it is run in. */
export async function withGate(
  flags: ServiceFlags,
  use: (api: GateApi, isService: boolean) => Promise<void>,
): Promise<void> {
  const address = serviceAddress(flags);
  // A service that was killed leaves its address behind.
  const isThere =
    address &&
    (flags.url || process.env.SHELLGATE_URL || (await fetch(address, { method: 'HEAD' }).catch(() => false)));
  if (isThere) return use(await connect(flags, process.env.SHELLGATE_AGENT_TOKEN), true);
  const { createGate } = await import('@shellgate/gate');
  const project = findRepository(process.cwd()) ?? process.cwd();
  const gate = createGate({ workspaces: workspaceFault(project, { home: homedir() }) ? [] : [project] });
  try {
    await use(gate, false);
  } finally {
    await gate.close();
  }
}
