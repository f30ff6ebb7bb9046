// Checkpoints are taken and restored outside the sandbox, while a background process may swap a folder for a link.
import { closeSync, constants, openSync, readlinkSync, realpathSync } from 'node:fs';
import { onDisk } from './names.ts';

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants;
const HAS_PROC = process.platform === 'linux';

/** Opens `path` only if no part of it is a link. `pinned` is a path to what was opened that cannot be redirected. */
export async function withoutLinks<Result>(
  path: string,
  use: (descriptor: number, pinned: string) => Result | Promise<Result>,
): Promise<Result> {
  const wanted = onDisk(path);
  const descriptor = openSync(wanted, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const pinned = HAS_PROC ? `/proc/self/fd/${descriptor}` : path;
    const real = HAS_PROC ? readlinkSync(pinned, 'buffer') : Buffer.from(realpathSync(path).replaceAll('\\', '/'));
    if (!real.equals(Buffer.from(wanted)))
      throw Object.assign(new Error(`${path} leads through a link`), { code: 'ELOOP', path });
    return await use(descriptor, pinned);
  } finally {
    closeSync(descriptor);
  }
}
