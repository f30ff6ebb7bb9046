import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { createServer, Socket, type SocketConstructorOpts } from 'node:net';
import { execa } from 'execa';
import type { Identity } from '../process/identity.ts';
import { findProgram } from '../process/programs.ts';
import { handOver, type Scratch } from '../process/scratch.ts';

const BATCH = 16;

export interface Pipe {
  /** For the child. Close it once the child has its copy. */
  readonly writeEnd: number;
  /** Every writer has closed its end, and all was read. */
  readonly closed: Promise<unknown>;
}

/** Real pipes. Node gives children sockets, on which `> /dev/stderr` fails. */
export class Pipes {
  readonly #scratch: Scratch;
  readonly #free: string[] = [];
  /** Reads never overlap, so all pipes share one buffer, and output that is dropped allocates nothing. */
  readonly #buffer = Buffer.allocUnsafe(64 * 1024);

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** `onBytes` must copy what it keeps. */
  async open(writer: Identity, onBytes: (bytes: Buffer) => void): Promise<Pipe> {
    if (process.platform === 'win32') return openWindowsPipe(onBytes);
    const path = handOver(this.#free.pop() ?? (await this.#makeMore()), writer);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writeEnd = openSync(path, constants.O_WRONLY);
    const onread = { buffer: this.#buffer, callback: (length: number) => onBytes(this.#buffer.subarray(0, length)) };
    const reader = new Socket({ fd, writable: false, onread } as SocketConstructorOpts).resume();
    const closed = once(reader, 'close').then(
      () => this.#free.push(path),
      () => undefined,
    );
    return { writeEnd, closed };
  }

  async #makeMore(): Promise<string> {
    const first = this.#scratch.newPath();
    const spare = Array.from({ length: BATCH - 1 }, () => this.#scratch.newPath());
    await execa(findProgram('mkfifo') ?? 'mkfifo', ['-m', '600', first, ...spare]);
    this.#free.push(...spare);
    return first;
  }
}

async function openWindowsPipe(onBytes: (bytes: Buffer) => void): Promise<Pipe> {
  const path = `\\\\.\\pipe\\shellgate-${randomUUID()}`;
  const server = createServer((reader) => {
    reader.on('data', onBytes).on('error', () => reader.destroy());
    server.close();
  });
  await once(server.listen(path), 'listening');
  return { writeEnd: openSync(path, constants.O_WRONLY), closed: once(server, 'close') };
}

export function closeAll(stdio: readonly (number | string)[]): void {
  for (const end of stdio) if (typeof end === 'number') closeSync(end);
}
