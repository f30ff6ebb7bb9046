import { readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '@shellgate/protocol/plain';

/** How long a command has to tidy up after SIGTERM, for example to remove git's lock file. */
const GRACE_MS = 1000;
const KILL_ROUNDS = 50;

/** Empty where the system has no such folder. */
export function processIds(procFolder = '/proc'): number[] {
  return (attempt(() => readdirSync(procFolder)) ?? []).map(Number).filter(Number.isInteger);
}

/** A negative id is a process group. */
export function signalAll(ids: readonly number[], signal: NodeJS.Signals): void {
  for (const id of ids) attempt(() => process.kill(id, signal));
}

export async function askToEnd(ids: readonly number[], ended: Promise<unknown>): Promise<void> {
  signalAll(ids, 'SIGTERM');
  await Promise.race([ended, delay(GRACE_MS, undefined, { ref: false })]);
}

/** Kills until `find` finds nothing, and says whether it got there. */
export async function killAll(find: () => number[]): Promise<boolean> {
  for (let round = 0; round < KILL_ROUNDS; round++) {
    const ids = find();
    if (ids.length === 0) return true;
    signalAll(ids, 'SIGKILL');
    await delay(round);
  }
  return false;
}

/** The code that a shell reports for a process that a signal ended. */
export function exitCodeFor(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
