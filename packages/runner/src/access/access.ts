import type { Withheld } from '../confinement/hints.ts';
import type { Variables } from '../host.ts';
import type { Guards } from './guards.ts';
import type { Hidden } from './hiding.ts';

/** A plan, worked out against the disk. Paths are real; where two hold the same file, the deeper one counts. */
export interface Access extends Guards {
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  /** Links that lead to something granted, each with its real path. */
  readonly links: ReadonlyMap<string, string>;
  readonly hidden: readonly Hidden[];
  /** The host's temp files and folders that the command means to change, and may not. */
  readonly hostTemp: readonly string[];
  readonly cache: string;
  readonly env: Variables;
}

export function withheldBy(
  { readable, writable, readOnly, absent, hidden, hostTemp }: Access,
  refusedHosts: ReadonlySet<string> = new Set(),
): Withheld {
  const pathOf = ({ path }: { path: string }) => path;
  return {
    visible: [...readable, ...writable],
    readOnly: [...readOnly, ...absent.map(pathOf)],
    hidden: hidden.map(pathOf),
    hostTemp,
    refusedHosts,
  };
}
