/** Each call's number on x64 and on arm64, which has only the newer forms. */
const NUMBERS = {
  ...{ open: [2], creat: [85], openat: [257, 56], truncate: [76, 45], mkdir: [83], mkdirat: [258, 34] },
  ...{ mknod: [133], mknodat: [259, 33], symlink: [88], symlinkat: [266, 36], link: [86], linkat: [265, 37] },
  ...{ unlink: [87], rmdir: [84], unlinkat: [263, 35], rename: [82], renameat: [264, 38], renameat2: [316, 276] },
  ...{ chmod: [90], fchmod: [91, 52], fchmodat: [268, 53], setxattr: [188, 5], lsetxattr: [189, 6] },
  ...{ fsetxattr: [190, 7], execve: [59, 221], ioctl: [16, 29], socket: [41, 198], prctl: [157, 167] },
  ...{ seccomp: [317, 277], clone: [56, 220], close: [3, 57], fcntl: [72, 25], flock: [73, 32], ppoll: [271, 73] },
  ...{ rt_sigprocmask: [14, 135], signalfd4: [289, 74], memfd_create: [319, 279], process_vm_readv: [310, 270] },
  ...{ add_key: [248, 217], request_key: [249, 218], keyctl: [250, 219], bpf: [321, 280], userfaultfd: [323, 282] },
  ...{ kexec_load: [246, 104], kexec_file_load: [320, 294], init_module: [175, 105], finit_module: [313, 273] },
  ...{ delete_module: [176, 106], open_by_handle_at: [304, 265], syslog: [103, 116], io_uring_setup: [425, 425] },
  ...{
    openat2: [437, 437],
    fchmodat2: [452, 452],
    setxattrat: [463, 463],
    exit_group: [231, 94],
    connect: [42, 203],
    sendfile: [40, 71],
    close_range: [436, 436],
    inotify_init1: [294, 26],
    inotify_add_watch: [254, 27],
  },
} satisfies Record<string, number[]>;

export type Syscall = keyof typeof NUMBERS;

const ARCHITECTURES: Partial<Record<NodeJS.Architecture, Architecture>> = {
  x64: { column: 0, audit: 0xc000003e, O_DIRECTORY: 0o200000, O_NOFOLLOW: 0o400000 },
  arm64: { column: 1, audit: 0xc00000b7, O_DIRECTORY: 0o40000, O_NOFOLLOW: 0o100000 },
};

interface Architecture {
  readonly column: number;
  /** How a filter knows the calling convention. */
  readonly audit: number;
  readonly O_DIRECTORY: number;
  readonly O_NOFOLLOW: number;
}

export function architecture(): Architecture {
  const known = ARCHITECTURES[process.arch];
  if (!known) throw new Error(`there is no system-call filter for ${process.arch}`);
  return known;
}

/** The calls that this architecture has. */
export function syscallNumbers(): Map<Syscall, number> {
  const { column } = architecture();
  const all = Object.entries(NUMBERS) as [Syscall, number[]][];
  return new Map(all.flatMap(([name, numbers]) => numbers.slice(column, column + 1).map((one) => [name, one])));
}
