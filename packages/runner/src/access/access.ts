import type { Withheld } from '../confinement/hints.ts';
import type { Confinement } from '../confinement/plan.ts';
import type { GitFolders } from '../git/repository.ts';
import type { Blocked } from '../guard/blocked.ts';
import type { ProcessVariables } from '../host.ts';
import type { Hidden } from './hiding.ts';
import type { Lock } from './locks.ts';

/** A plan, worked out against the disk. Paths are real; where two hold the same file, the deeper one counts. */
export interface Access {
  /** Narrower than the one asked for, if the disk showed cause. */
  readonly plan: Confinement;
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  readonly locks: readonly Lock[];
  /** The workspace's own comes first. */
  readonly repositories: readonly GitFolders[];
  /** Links that lead to something granted, each with its real path. */
  readonly links: ReadonlyMap<string, string>;
  readonly hidden: readonly Hidden[];
  /** The host's temp files and folders that the command means to change, and may not. */
  readonly hostTemp: readonly string[];
  readonly cache: string;
  readonly env: ProcessVariables;
}

export function withheldBy(
  { readable, writable, locks, hidden, hostTemp }: Access,
  refusedHosts: ReadonlySet<string> = new Set(),
  blocked?: Blocked,
): Withheld {
  const pathOf = ({ path }: { path: string }) => path;
  return {
    visible: [...readable, ...writable],
    readOnly: locks.map(pathOf),
    hidden: hidden.map(pathOf),
    hostTemp,
    refusedHosts,
    blocked,
  };
}
