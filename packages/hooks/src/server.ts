import { join } from 'node:path';
import { createClient, type GatherSettings } from '@shellgate/client';
import { announcedAddress, readSecretFile } from '@shellgate/gate/internal';
import type { GateApi, Settings } from '@shellgate/protocol';
import { invalidInput } from '@shellgate/protocol/plain';

const PROBE_MS = 3000;

/** `gathering` is for a client that is asked for facts. */
export function agentClient({ tokens, home }: Settings, url: string, gathering?: GatherSettings): GateApi {
  const token = tokens.agent ?? readSecretFile(join(home, 'agent-token'));
  if (!token) throw invalidInput('SHELLGATE_AGENT_TOKEN', `is not set, and the server at ${url} needs it`);
  return createClient({ url, token, retries: 1, ...gathering });
}

/** The configured server, or else one that is running from the same state folder. */
export async function serverFor(settings: Settings, gathering?: GatherSettings): Promise<GateApi | undefined> {
  if (settings.hooks.url) return agentClient(settings, settings.hooks.url, gathering);
  // A server that was killed leaves its address behind.
  async function probed(url: string): Promise<GateApi> {
    const server = agentClient(settings, url, gathering);
    await server.info({ signal: AbortSignal.timeout(PROBE_MS) });
    return server;
  }
  const url = announcedAddress(settings.home);
  return url ? probed(url).catch(() => undefined) : undefined;
}
