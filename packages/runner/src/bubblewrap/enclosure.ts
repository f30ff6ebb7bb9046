import { once } from 'node:events';
import { readlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { attempt } from '@shellgate/protocol/attempt';
import { execa } from 'execa';
import type { Host } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import { type Argv, isolated } from '../process/launch.ts';
import { MARK } from '../process/reaper.ts';
import { processIds, signalAll } from '../process/signals.ts';
import { watchUsage } from './limits.ts';
import type { Programs } from './programs.ts';
import { readStatus } from './status.ts';

const FLAGS = [
  ...['--unshare-user', '--uid', '0', '--gid', '0', '--unshare-net', '--unshare-pid', '--as-pid-1'],
  ...['--die-with-parent', '--dev-bind', '/', '/', '--proc', '/proc', '--chdir', '/', '--json-status-fd', '3'],
];

/** As process 1, bash collects orphans. It leaves when its input closes, and the kernel then ends all the others. */
const HOLD = 'echo ready; while read -r _; do :; done';

/** The network and the processes that a session's commands share. Each command is confined on its own inside it. */
export interface Enclosure {
  readonly pid: number;
  /** Gives the limit that was broken, if that is what ended it. */
  readonly ended: Promise<string | undefined>;
  isOpen(): boolean;
  /** Holds all its processes to the limits, until the returned function is called. */
  watch(): () => void;
  /** Put before a command to run it in these namespaces. */
  enter(...namespaces: ('mount' | 'pid' | 'net')[]): Argv;
  /** The same for a helper of the service's own, which may listen on any port. */
  enterNetworkOnly(): Argv;
  /** Whether the command with this mount namespace still has processes. */
  hasProcessesOf(mountNamespace: number): boolean;
  end(): Promise<void>;
}

export async function openEnclosure(host: Host, programs: Programs, identity: Identity): Promise<Enclosure> {
  const holder = execa(programs.bwrap, [...FLAGS, programs.bash, '--norc', '-c', HOLD], {
    ...isolated(identity),
    env: { [MARK]: host.reaper.newMark() },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const complaint = text(holder.stderr).catch(String);
  const status = readStatus(holder.stdio[3]);
  const ready = await Promise.race([once(holder.stdout, 'data').then(() => true), holder.then(() => false)]);
  const pid = (await status.child)?.['child-pid'];
  if (!ready || pid === undefined) throw new Error((await complaint) || 'bubblewrap did not start');

  let open = true;
  let breach: string | undefined;
  const end = async () => {
    if (open) signalAll([pid], 'SIGKILL');
    open = false;
    await holder;
  };
  const watch = () =>
    watchUsage(pid, host.settings.limits, (message) => {
      breach = message;
      void end();
    });
  const ended = holder.then(() => {
    open = false;
    return breach;
  });
  const enter: Enclosure['enter'] = (...namespaces) => [
    programs.nsenter,
    ...[`--target=${pid}`, '--user', '--preserve-credentials', ...namespaces.map((name) => `--${name}`)],
  ];
  return {
    pid,
    ended,
    isOpen: () => open,
    watch,
    enter,
    enterNetworkOnly: () => (identity.switchTo ? [programs.nsenter, `--target=${pid}`, '--net'] : enter('net')),
    hasProcessesOf: (mountNamespace) => open && processesOf(mountNamespace, `/proc/${pid}/root/proc`).length > 0,
    end,
  };
}

/** No confined process can leave its command's mount namespace, whatever it does to detach. */
export function processesOf(mountNamespace: number, procFolder = '/proc'): number[] {
  return processIds(procFolder).filter((id) => namespaceOf(id, 'mnt', procFolder) === `mnt:[${mountNamespace}]`);
}

export function namespaceOf(id: number, kind: 'mnt' | 'pid', procFolder = '/proc'): string | undefined {
  return attempt(() => readlinkSync(`${procFolder}/${id}/ns/${kind}`));
}
