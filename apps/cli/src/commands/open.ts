import { spawn } from 'node:child_process';
import { loadSettings } from '@shellgate/gate';
import { announcedAddress } from '@shellgate/gate/internal';
import { askResident } from '@shellgate/hooks';
import { GateError } from '@shellgate/protocol/plain';
import { viewingLink } from '@shellgate/server';
import type { Command } from 'commander';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
const PROBE_MS = 3000;

export function define(command: Command): void {
  command
    .addHelpText('after', '\nThe link works once, and only shows. To decide, sign in there as an approver.')
    .action(open);
}

async function open(): Promise<void> {
  const { home } = loadSettings();
  const url = (await runningServer(home)) ?? (await askResident('open'));
  if (!url) throw new GateError('unavailable', 'The resident gate could not be started. Run `shellgate doctor`');
  const link = viewingLink(url, home);
  console.log(link);
  if (!process.stdout.isTTY) return;
  const browser = spawn(OPENERS[process.platform] ?? 'xdg-open', [link], { stdio: 'ignore', detached: true });
  browser.on('error', () => console.error('Open that link in a browser.')).unref();
}

/** A server that was killed leaves its address behind. */
async function runningServer(home: string): Promise<string | undefined> {
  const url = announcedAddress(home);
  if (!url) return undefined;
  const health = await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(PROBE_MS) }).catch(() => undefined);
  return health?.ok ? url : undefined;
}
