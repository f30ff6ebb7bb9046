import type { ProcessVariables } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import type { Mount } from './mounts.ts';

const ISOLATION = [
  ...['--unshare-user', '--disable-userns', '--cap-drop', 'ALL'],
  ...['--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try', '--new-session'],
];

export interface SandboxSetup {
  readonly identity: Identity;
  readonly env: ProcessVariables;
  readonly mounts: readonly Mount[];
  /** Whether it starts inside a session's process and network namespaces, which it then keeps. */
  readonly enclosed: boolean;
  readonly hostNetwork: boolean;
  /** Whether its first process is the write guard's supervisor. */
  readonly guarded: boolean;
}

export function flagsFor({ identity, env, mounts, enclosed, hostNetwork, guarded }: SandboxSetup): string[] {
  const rootIsWritable = mounts.some(({ path, how }) => path === '/' && how[0] === '--bind');
  return [
    ...[...ISOLATION, '--uid', `${identity.uid}`, '--gid', `${identity.gid}`],
    ...(enclosed ? [] : ['--unshare-pid', '--die-with-parent', ...(hostNetwork ? [] : ['--unshare-net'])]),
    // bubblewrap's own first process would be outside the guard, and a debugger could make it write.
    ...(guarded && !enclosed ? ['--as-pid-1'] : []),
    ...mounts.flatMap(({ how, path }) => [...how, path]),
    ...['/proc', '/dev', ...(rootIsWritable ? [] : ['/'])].flatMap((path) => ['--remount-ro', path]),
    '--clearenv',
    ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
  ];
}
