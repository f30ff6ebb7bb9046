// Checkpoints are taken and restored outside the sandbox, while a background process may swap a folder for a link.
import { closeSync, constants, openSync, readlinkSync, realpathSync } from 'node:fs';

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants;
const HAS_PROC = process.platform === 'linux';

/** Opens `path` only if no part of it is a link. `pinned` is a path to what was opened that cannot be redirected. */
export async function withoutLinks<Result>(
  path: string,
  use: (descriptor: number, pinned: string) => Result | Promise<Result>,
): Promise<Result> {
  const descriptor = openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const pinned = HAS_PROC ? `/proc/self/fd/${descriptor}` : path;
    const real = HAS_PROC ? readlinkSync(pinned) : realpathSync(path).replaceAll('\\', '/');
    if (real !== path) throw Object.assign(new Error(`${path} leads through a link`), { code: 'ELOOP', path });
    return await use(descriptor, pinned);
  } finally {
    closeSync(descriptor);
  }
}
