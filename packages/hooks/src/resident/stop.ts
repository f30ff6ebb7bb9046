import { rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '@shellgate/protocol/plain';
import { ADDRESS_FILE, ownStateFolder, readAddress, residentFolder } from './address.ts';
import { askRunning } from './client.ts';

const PATIENCE_MS = 8000;

/** Says whether there was one. The address may be old, so only a gate that has proved itself gets a signal. */
export async function stopResident(): Promise<boolean> {
  const folder = residentFolder(ownStateFolder());
  const address = readAddress(folder);
  if (!address || Number(await askRunning('identify')) !== address.pid) {
    // A gate that does not answer leaves as soon as it finds its address gone.
    rmSync(join(folder, ADDRESS_FILE), { force: true });
    return false;
  }
  // The connection closes when the process ends. Its id may stay taken, where nothing collects dead processes.
  const socket = connect(address.port, '127.0.0.1').on('error', () => {});
  const closed = new Promise((resolve) => socket.resume().on('close', resolve));
  // By the time of this answer, the gate has accepted that connection.
  await askRunning('identify');
  process.kill(address.pid, 'SIGTERM');
  await Promise.race([closed, sleep(PATIENCE_MS, undefined, { ref: false })]);
  if (!socket.destroyed) attempt(() => process.kill(address.pid, 'SIGKILL'));
  await closed;
  return true;
}
