import { constants } from 'node:os';
import { architecture, type Syscall, syscallNumbers } from './syscalls.ts';

type Instruction = readonly [code: number, ifTrue: number, ifFalse: number, value: number];

/** What happens to a call: always, or only when an argument equals a value or has one of some bits. */
interface SeccompRule {
  readonly call: Syscall;
  readonly action: number;
  readonly when?: readonly (readonly [argument: number, test: number, value: number])[];
}

const [LOAD, EQUALS, ABOVE, HAS_BITS, RETURN] = [0x20, 0x15, 0x25, 0x45, 0x06];
const [CALL_OFFSET, ARCHITECTURE_OFFSET, ARGUMENTS_OFFSET] = [0, 4, 16];
const ALLOW = 0x7fff0000;
const NOTIFY = 0x7fc00000;
const SUCCEED = 0x50000;
const REFUSE = SUCCEED | constants.errno.EPERM;
/** Programs then fall back on an older call. */
const NO_SUCH_CALL = SUCCEED | constants.errno.ENOSYS;

/** A newer call might change files in a way that the write guard does not know. */
const NEWEST_KNOWN_CALL = 469;
const [TIOCSTI, TIOCLINUX, AF_VSOCK, PR_SET_DUMPABLE, NEW_LISTENER] = [0x5412, 0x541c, 40, 4, 8];
/** O_WRONLY, O_RDWR, O_CREAT and O_TRUNC. */
const OPENS_TO_CHANGE = 0o1103;

const each = (calls: readonly Syscall[], action: number): SeccompRule[] => calls.map((call) => ({ call, action }));

/** For every confined command. `ptrace` and `perf_event_open` stay, for debuggers and profilers. */
export function sandboxFilter(): Buffer {
  return compile([
    ...each(['add_key', 'request_key', 'keyctl', 'bpf', 'userfaultfd', 'open_by_handle_at', 'syslog'], REFUSE),
    ...each(['kexec_load', 'kexec_file_load', 'init_module', 'finit_module', 'delete_module'], REFUSE),
    // What goes through io_uring passes no filter.
    { call: 'io_uring_setup', action: NO_SUCH_CALL },
    ...[TIOCSTI, TIOCLINUX].map(
      (request): SeccompRule => ({ call: 'ioctl', action: REFUSE, when: [[1, EQUALS, request]] }),
    ),
    // A virtual machine's sockets to its host belong to no network namespace.
    { call: 'socket', action: REFUSE, when: [[0, EQUALS, AF_VSOCK]] },
  ]);
}

/** Hands each call that changes a file to the write guard's supervisor. */
export function guardFilter(): Buffer {
  return compile([
    { call: 'openat', action: NOTIFY, when: [[2, HAS_BITS, OPENS_TO_CHANGE]] },
    { call: 'open', action: NOTIFY, when: [[1, HAS_BITS, OPENS_TO_CHANGE]] },
    ...each(['creat', 'truncate', 'mkdir', 'mkdirat', 'mknod', 'mknodat', 'symlink', 'symlinkat'], NOTIFY),
    ...each(['link', 'linkat', 'unlink', 'unlinkat', 'rmdir', 'rename', 'renameat', 'renameat2'], NOTIFY),
    ...each(['chmod', 'fchmod', 'fchmodat', 'setxattr', 'lsetxattr', 'fsetxattr', 'execve', 'connect'], NOTIFY),
    ...each(['openat2', 'fchmodat2', 'setxattrat'], NO_SUCH_CALL),
    // With the supervisor killed, a listener of the command's own could let the calls through.
    { call: 'seccomp', action: REFUSE, when: [[1, HAS_BITS, NEW_LISTENER]] },
    // The supervisor has to read each call's paths from the caller's memory.
    { call: 'prctl', action: SUCCEED, when: [[0, EQUALS, PR_SET_DUMPABLE]] },
  ]);
}

function compile(rules: readonly SeccompRule[]): Buffer {
  const numbers = syscallNumbers();
  const program: Instruction[] = [
    [LOAD, 0, 0, ARCHITECTURE_OFFSET],
    [EQUALS, 0, 2, architecture().audit],
    [LOAD, 0, 0, CALL_OFFSET],
    [ABOVE, 0, 1, NEWEST_KNOWN_CALL],
    [RETURN, 0, 0, NO_SUCH_CALL],
    ...rules.flatMap(({ call, action, when = [] }): Instruction[] => {
      const number = numbers.get(call);
      if (number === undefined) return [];
      const tests = [
        [CALL_OFFSET, EQUALS, number] as const,
        ...when.map(([argument, test, value]) => [ARGUMENTS_OFFSET + 8 * argument, test, value] as const),
      ];
      const checks = tests.flatMap(([offset, test, value], index): Instruction[] => [
        [LOAD, 0, 0, offset],
        [test, 0, 2 * (tests.length - index) - 1, value],
      ]);
      return [...checks, [RETURN, 0, 0, action]];
    }),
    [RETURN, 0, 0, ALLOW],
  ];
  const bytes = Buffer.alloc(8 * program.length);
  program.forEach(([code, ifTrue, ifFalse, value], index) => {
    bytes.writeUInt32LE((code | (ifTrue << 16) | (ifFalse << 24)) >>> 0, 8 * index);
    bytes.writeUInt32LE(value, 8 * index + 4);
  });
  return bytes;
}
