import { readFileSync } from 'node:fs';
import type { ExecutionSettings } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { processIds } from '../process/signals.ts';

type ResourceLimits = ExecutionSettings['limits'];

const MIB = 1024 * 1024;
const WATCH_MS = 100;
/** The kernel's limit counts threads, of which a browser or a JVM has dozens. */
const THREADS_PER_PROCESS = 4;

/** Arguments for prlimit, which can only lower what the service itself has. */
export function kernelLimits({ processes, fileSizeMiB }: ResourceLimits): string[] {
  const own = readFileSync('/proc/self/limits', 'utf8');
  const atMost = (name: string, wanted: number) =>
    Math.min(wanted, Number(new RegExp(`^Max ${name} +\\S+ +(\\d+)`, 'm').exec(own)?.[1] ?? wanted));
  return [
    `--nproc=${atMost('processes', processes * THREADS_PER_PROCESS)}`,
    `--fsize=${atMost('file size', fileSizeMiB * MIB)}`,
    '--core=0',
  ];
}

/**
 * Watches the sandbox that process `pid` is in, and returns the function that stops watching. The kernel's limits
 * will not do alone: root is exempt from the one on processes, and the one on memory counts reserved addresses.
 */
export function watchUsage(pid: number, limits: ResourceLimits, onBreach: (message: string) => void): () => void {
  const timer = setInterval(() => {
    const breach = breachIn(`/proc/${pid}/root/proc`, limits);
    if (breach) onBreach(breach);
  }, WATCH_MS).unref();
  return () => clearInterval(timer);
}

function breachIn(procFolder: string, { processes, memoryMiB }: ResourceLimits): string | undefined {
  const ids = processIds(procFolder);
  if (ids.length > processes) return `Stopped for running over ${processes} processes (execution.limits.processes).`;
  const used = ids.reduce((sum, id) => sum + bytesInUse(`${procFolder}/${id}/status`), 0);
  return used > memoryMiB * MIB
    ? `Stopped for using over ${memoryMiB} MiB of memory (execution.limits.memoryMiB).`
    : undefined;
}

/** Mapped files do not count: the kernel can drop them. */
function bytesInUse(statusFile: string): number {
  const sizes = attempt(() => readFileSync(statusFile, 'latin1'))?.matchAll(/^Rss(?:Anon|Shmem):\s+(\d+) kB/gm) ?? [];
  return [...sizes].reduce((sum, [, kilobytes]) => sum + Number(kilobytes) * 1024, 0);
}
