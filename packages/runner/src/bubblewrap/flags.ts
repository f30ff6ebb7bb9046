import type { ProcessVariables } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import type { Mount } from './mounts.ts';

const ISOLATION = [
  ...['--unshare-user', '--disable-userns', '--cap-drop', 'ALL'],
  ...['--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try', '--new-session'],
];

export interface SandboxSetup {
  readonly identity: Identity;
  readonly cwd: string;
  readonly env: ProcessVariables;
  readonly mounts: readonly Mount[];
  /** Whether it starts inside a session's process and network namespaces, which it then keeps. */
  readonly enclosed: boolean;
  readonly hostNetwork: boolean;
  /** Whether its first process is the write guard's supervisor. */
  readonly guarded: boolean;
}

export function flagsFor({ identity, cwd, env, mounts, enclosed, hostNetwork, guarded }: SandboxSetup): string[] {
  const rootIsWritable = mounts.some(({ path, how }) => path === '/' && how[0] === '--bind');
  const flags = [
    ...[...ISOLATION, '--uid', `${identity.uid}`, '--gid', `${identity.gid}`],
    ...(enclosed ? [] : ['--unshare-pid', '--die-with-parent', ...(hostNetwork ? [] : ['--unshare-net'])]),
    // bubblewrap's own first process would be outside the guard, and a debugger could make it write.
    ...(guarded && !enclosed ? ['--as-pid-1'] : []),
    ...mounts.flatMap(({ how, path }) => [...how, path]),
    ...['/proc', '/dev', ...(rootIsWritable ? [] : ['/'])].flatMap((path) => ['--remount-ro', path]),
    ...['--chdir', cwd, '--clearenv'],
    ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
  ];
  // The flags travel separated by NULs, so one inside a value would start a new flag.
  if (flags.some((flag) => flag.includes('\0'))) throw new Error('A path or variable contains a NUL byte.');
  return flags;
}
