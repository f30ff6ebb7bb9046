import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, openSync, rmSync } from 'node:fs';
import { createServer, Socket, type SocketConstructorOpts } from 'node:net';
import { execa } from 'execa';
import type { Identity } from '../process/identity.ts';
import { findProgram } from '../process/programs.ts';
import { handOver, type Scratch } from '../process/scratch.ts';

const BATCH = 16;
/** Reads never overlap, so all pipes share one buffer, and output that is dropped allocates nothing. */
const buffer = Buffer.allocUnsafe(64 * 1024);

export interface Pipe {
  /** For the child. Close it once the child has its copy. */
  readonly writeEnd: number;
  /** Every writer has closed its end, and all was read. */
  readonly closed: Promise<unknown>;
}

/** Real pipes. Node gives children sockets, on which `> /dev/stderr` fails. */
export class Pipes {
  readonly #scratch: Scratch;
  readonly #supply: Pipes | undefined;
  readonly #free: string[] = [];
  #isRemoved = false;

  constructor(scratch: Scratch, supply?: Pipes) {
    this.#scratch = scratch;
    this.#supply = supply;
  }

  /** A pool that takes its pipes from this one, and keeps them. */
  share(): Pipes {
    return new Pipes(this.#scratch, this);
  }

  remove(): void {
    this.#isRemoved = true;
    for (const path of this.#free.splice(0)) rmSync(path, { force: true });
  }

  /** `onBytes` must copy what it keeps. */
  async open(writer: Identity, onBytes: (bytes: Buffer) => void): Promise<Pipe> {
    if (process.platform === 'win32') return openWindowsPipe(onBytes);
    const path = handOver(await this.#take(), writer);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writeEnd = openSync(path, constants.O_WRONLY);
    const onread = { buffer, callback: (length: number) => onBytes(buffer.subarray(0, length)) };
    const reader = new Socket({ fd, writable: false, onread } as SocketConstructorOpts).resume();
    const closed = once(reader, 'close').then(
      () => (this.#isRemoved ? rmSync(path, { force: true }) : this.#free.push(path)),
      () => undefined,
    );
    return { writeEnd, closed };
  }

  /** In the same order each time. */
  async #take(): Promise<string> {
    const free = this.#free.sort().pop();
    if (free !== undefined) return free;
    if (this.#supply) return this.#supply.#take();
    const paths = Array.from({ length: BATCH }, () => this.#scratch.newPath());
    await execa(findProgram('mkfifo') ?? 'mkfifo', ['-m', '600', ...paths]);
    this.#free.push(...paths);
    return this.#take();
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
  for (const end of new Set(stdio)) if (typeof end === 'number') closeSync(end);
}
