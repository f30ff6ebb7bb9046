import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '@shellgate/protocol/attempt';
import { ADDRESS_FILE, ownStateFolder, residentFolder } from './address.ts';
import { askRunning } from './client.ts';

const PATIENCE_MS = 10_000;

/** Says whether there was one. The address may be old, so only a gate that has proved itself gets a signal. */
export async function stopResident(): Promise<boolean> {
  const pid = Number(await askRunning('identify'));
  // A gate that does not answer leaves as soon as it finds its address gone.
  if (!pid) rmSync(join(residentFolder(ownStateFolder()), ADDRESS_FILE), { force: true });
  if (!pid) return false;
  process.kill(pid, 'SIGTERM');
  const deadline = performance.now() + PATIENCE_MS;
  while (attempt(() => process.kill(pid, 0)) && performance.now() < deadline) await sleep(20);
  if (performance.now() >= deadline) attempt(() => process.kill(pid, 'SIGKILL'));
  return true;
}
