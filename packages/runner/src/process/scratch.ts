import { createHash, randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Identity } from './identity.ts';

export const SCRATCH_PREFIX = 'shellgate-run-';

/** Files that last no longer than the service. They lie outside the state folder, which other users cannot enter. */
export class Scratch {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), SCRATCH_PREFIX)));

  constructor() {
    chmodSync(this.root, 0o711);
  }

  newPath(): string {
    return join(this.root, randomUUID());
  }

  folder(owner: Identity, path = this.newPath()): string {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return handOver(path, owner);
  }

  file(owner: Identity, content: string | Uint8Array, path = this.newPath()): string {
    writeFileSync(path, content, { mode: 0o600 });
    return handOver(path, owner);
  }

  /** One file for each content and purpose, for read-only use. */
  sharedFile(owner: Identity, content: string | Uint8Array, purpose: string): string {
    const path = join(
      this.root,
      `${owner.uid}-${createHash('sha256').update(`${purpose}\0`).update(content).digest('hex')}`,
    );
    return existsSync(path) ? path : this.file(owner, content, path);
  }

  /** An open file without a name, to hand to a child. */
  descriptor(owner: Identity, content: string | Uint8Array): number {
    const path = this.file(owner, content);
    const descriptor = openSync(path, 'r');
    unlinkSync(path);
    return descriptor;
  }
}

export function handOver(path: string, { switchTo }: Identity): string {
  if (switchTo) chownSync(path, switchTo.uid, switchTo.gid);
  return path;
}

/** Removes a folder that commands have written to, whatever modes they left in it. */
export async function removeFolder(path: string): Promise<void> {
  const remove = () => rm(path, { recursive: true, force: true });
  await remove()
    .catch(() => execa('chmod', ['-R', 'u+rwx', path], { reject: false }).then(remove))
    .catch(() => undefined);
}
