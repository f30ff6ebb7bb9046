import { once } from 'node:events';
import { readFileSync, readlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { attempt } from '@shellgate/protocol/plain';
import { execa } from 'execa';
import { SUPERVISOR_NAME } from '../guard/supervisor-script.ts';
import type { RunnerHost } from '../host.ts';
import type { SessionProcess } from '../port.ts';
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
export interface Namespaces {
  readonly pid: number;
  /** The /proc in which processes have the numbers that they have inside. */
  readonly procFolder: string;
  /** Gives the limit that was broken, if that is what ended it. */
  readonly ended: Promise<string | undefined>;
  isOpen(): boolean;
  /** Holds all its processes to the limits, until the returned function is called. */
  watch(): () => void;
  /** Put before a command to run it in these namespaces. */
  enter(...namespaces: ('mount' | 'pid' | 'net')[]): Argv;
  /** The same for a helper of the service's own, which may listen on any port. */
  enterNetworkOnly(): Argv;
  /** The folders in /proc of the processes of the command with this mount namespace. */
  processFolders(mountNamespace: number): string[];
  /** Those that commands started, as numbered inside. */
  processes(): SessionProcess[];
  end(): Promise<void>;
}

export async function openNamespaces(host: RunnerHost, programs: Programs, identity: Identity): Promise<Namespaces> {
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

  const proc = `/proc/${pid}/root/proc`;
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
  const enter: Namespaces['enter'] = (...namespaces) => [
    programs.nsenter,
    ...[`--target=${pid}`, '--user', '--preserve-credentials', ...namespaces.map((name) => `--${name}`)],
  ];
  return {
    pid,
    procFolder: proc,
    ended,
    isOpen: () => open,
    watch,
    enter,
    enterNetworkOnly: () => (identity.switchTo ? [programs.nsenter, `--target=${pid}`, '--net'] : enter('net')),
    processFolders: (mountNamespace) => (open ? processesOf(mountNamespace, proc).map((id) => `${proc}/${id}`) : []),
    processes: () => (open ? commandsProcesses(proc) : []),
    end,
  };
}

/** Leaves out those that hold the namespaces open, and bubblewrap's, which share its mounts, and those that have ended. */
function commandsProcesses(proc: string): SessionProcess[] {
  const own = namespaceOf(1, 'mnt', proc);
  return processIds(proc).flatMap((pid) => {
    const text = (name: string) => attempt(() => readFileSync(`${proc}/${pid}/${name}`, 'utf8')) ?? '';
    const command = text('cmdline').replaceAll('\0', ' ').trim();
    if (['', SUPERVISOR_NAME].includes(command) || namespaceOf(pid, 'mnt', proc) === own) return [];
    return [{ pid, parent: Number(/^PPid:\s*(\d+)/m.exec(text('status'))?.[1]), command }];
  });
}

/** No confined process can leave its command's mount namespace, whatever it does to detach. */
export function processesOf(mountNamespace: number, procFolder = '/proc'): number[] {
  return processIds(procFolder).filter((id) => namespaceOf(id, 'mnt', procFolder) === `mnt:[${mountNamespace}]`);
}

export function namespaceOf(id: number, kind: 'mnt' | 'pid', procFolder = '/proc'): string | undefined {
  return attempt(() => readlinkSync(`${procFolder}/${id}/ns/${kind}`));
}
