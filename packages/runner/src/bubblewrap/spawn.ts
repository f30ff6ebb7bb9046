import { spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import type { Duplex, Readable } from 'node:stream';
import { type SupervisorOptions, supervisorWith } from '../guard/channel.ts';
import type { RunnerHost } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import { MARK } from '../process/reaper.ts';
import { kernelLimits } from './limits.ts';
import type { Programs } from './programs.ts';
import { sandboxFilter } from './seccomp.ts';
import { readStatus, type Status } from './status.ts';

export interface SandboxCall {
  readonly identity: Identity;
  /** What leads into a session's namespaces. */
  readonly entering: readonly string[];
  readonly flags: readonly string[];
  /** The command, or the write guard's supervisor, which is then told what to run. */
  readonly first: { readonly argv: readonly string[] } | SupervisorOptions;
  readonly stdio: readonly (number | 'ignore' | 'pipe')[];
  /** For the supervisor, as descriptors 8 and up. */
  readonly handedOn?: readonly number[];
}

export interface Spawned {
  readonly status: Status;
  /** Gives the signal that ended bubblewrap, if one did. */
  readonly exited: Promise<NodeJS.Signals | null>;
  readonly stderr: Readable | null;
  /** To the supervisor. */
  readonly channel: Duplex;
}

/** Node's own `spawn`, as execa's set-up takes a quarter as long as the sandbox's. */
export function sandboxSpawner(host: RunnerHost, programs: Programs): (call: SandboxCall) => Spawned {
  const withLimits = [programs.prlimit, ...kernelLimits(host.settings.limits), '--'];
  const filter = sandboxFilter();
  return ({ identity, entering, flags, first, stdio, handedOn = [] }) => {
    const argv = 'argv' in first ? first.argv : undefined;
    // The flags travel separated by NULs, so one inside a value would start a new flag.
    if (flags.some((flag) => flag.includes('\0'))) throw new Error('A path or variable contains a NUL byte.');
    // In a file, the command's variables neither show in `ps` nor apply to bubblewrap itself.
    const contents = [`${flags.join('\0')}\0`, filter, ...('argv' in first ? [] : [supervisorWith(first)])];
    const files = contents.map((content) => host.scratch.descriptor(identity, content));
    const statusFd = argv ? 5 : 7;
    const [program = '', ...args] = [
      ...entering,
      ...[programs.bwrap, '--args', '3', '--seccomp', '4', '--json-status-fd', `${statusFd}`],
      ...withLimits,
      ...(argv ?? [programs.perl, '/dev/fd/5']),
    ];
    try {
      const child = spawn(program, args, {
        ...identity.switchTo,
        detached: true,
        cwd: '/',
        env: { [MARK]: host.reaper.newMark() },
        stdio: [...stdio, ...files, 'pipe', ...(argv ? [] : (['pipe', ...handedOn] as const))],
      }).on('error', () => undefined);
      if (child.pid === undefined) throw new Error('bubblewrap could not be started.');
      const pipes = child.stdio as readonly unknown[] as readonly Duplex[];
      return {
        status: readStatus(pipes[statusFd] as Duplex),
        exited: new Promise((resolve) => child.once('exit', (_, signal) => resolve(signal))),
        stderr: child.stderr,
        channel: pipes[6] as Duplex,
      };
    } finally {
      for (const file of files) closeSync(file);
    }
  };
}
