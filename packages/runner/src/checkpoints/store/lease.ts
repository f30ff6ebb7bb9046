import { randomUUID } from 'node:crypto';
import { utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '@shellgate/protocol/plain';
import { entryAt, readSmallFile, removeFile } from '../../paths.ts';

/** A process id alone comes back after a container's restart. */
const THIS_PROCESS = `${process.pid} ${randomUUID()}`;
const RENEWAL_MS = 500;
const LAPSE_MS = 30_000;
const RETRY_MS = 20;

/** A file that says "this process is at work on it". Its time says until when that was so. Returns its release. */
export function lease(path: string): () => void {
  writeFileSync(path, THIS_PROCESS, { flag: 'wx', mode: 0o600 });
  const timer = setInterval(() => attempt(() => utimesSync(path, new Date(), new Date())), RENEWAL_MS).unref();
  return () => {
    clearInterval(timer);
    removeFile(path);
  };
}

/** When the lease was last renewed, if its holder has died. */
export function lapsedAt(path: string): number | undefined {
  const [renewedAt, holder] = [entryAt(path)?.mtimeMs, readSmallFile(path)];
  if (renewedAt === undefined || holder === THIS_PROCESS) return undefined;
  const pid = Number.parseInt(holder, 10);
  // An empty one is being written, unless it stays so.
  const silence = (Date.now() - renewedAt) / (holder === '' ? RENEWAL_MS : LAPSE_MS);
  return silence > 1 || pid === process.pid || (pid > 0 && !exists(pid)) ? renewedAt : undefined;
}

/** Waits for a lease that only one can hold. */
export async function lock(path: string): Promise<() => void> {
  while (true) {
    try {
      return lease(path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    if (lapsedAt(path) === undefined) await sleep(RETRY_MS);
    else removeFile(path);
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
