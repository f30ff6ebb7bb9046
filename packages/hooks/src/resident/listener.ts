import { randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, rmSync, unlinkSync, watch, writeSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { makeFolder } from '@shellgate/store';
import { ADDRESS_FILE, type Address, BIN, buildOf, publishAddress, readAddress } from './address.ts';
import { CALLS_FOLDER, decode, FIELD_COUNT, MAX_INPUT_BYTES, type ResidentRequest, STATUS } from './protocol.ts';

const NONCE_LENGTH = 12;
const REQUEST_MS = 10_000;
const HEARTBEAT_MS = 5000;
const MAX_REQUEST_BYTES = 2 * MAX_INPUT_BYTES;

/** One caller that has proved itself. */
export interface Exchange {
  readonly request: ResidentRequest;
  /** Aborted when the caller has gone. */
  readonly signal: AbortSignal;
  answer(body: string): void;
  /** For an answer that streams. The exit code comes apart from it, in the caller's file. */
  begin(status: 'host' | 'output'): { write(bytes: Buffer | string): void; end(exitCode: number): void };
}

export interface Listener {
  /** Another gate has taken the address or the state folder is gone, and the last caller has been answered. */
  readonly retired: Promise<unknown>;
  retire(): void;
}

/** Becomes the resident gate of `folder`. A caller whose `serve` rejects is cut off, and so judges for itself. */
export async function listen(folder: string, serve: (exchange: Exchange) => Promise<void>): Promise<Listener> {
  makeFolder(join(folder, CALLS_FOLDER));
  const server = createServer({ noDelay: true }, (socket) => greet(socket, folder, address, serve));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address: Address = {
    port: (server.address() as AddressInfo).port,
    hello: randomBytes(16).toString('hex'),
    proof: randomBytes(16).toString('hex'),
    pid: process.pid,
    build: buildOf(BIN),
  };
  const isResident = () => readAddress(folder)?.proof === address.proof;
  function retire(): void {
    watcher.close();
    server.close();
    if (isResident()) rmSync(join(folder, ADDRESS_FILE), { force: true });
  }
  const watcher = watch(folder, () => !isResident() && retire()).on('error', retire);
  publishAddress(folder, address);
  return { retired: once(server, 'close'), retire };
}

function greet(socket: Socket, folder: string, address: Address, serve: (exchange: Exchange) => Promise<void>): void {
  const deadline = setTimeout(() => socket.destroy(), REQUEST_MS);
  socket.on('error', () => socket.destroy()).on('close', () => clearTimeout(deadline));
  socket.once('data', (given) => {
    const hello = Buffer.from(`${address.hello}\n`);
    if (given.length !== hello.length || !timingSafeEqual(given, hello)) return void socket.destroy();
    const nonce = randomUUID().slice(-NONCE_LENGTH);
    socket.write(address.proof + nonce);
    receive(socket, (bytes) => {
      clearTimeout(deadline);
      serveOne(socket, join(folder, CALLS_FOLDER, nonce), bytes, address, serve).catch(() => socket.destroy());
    });
  });
}

function receive(socket: Socket, onRequest: (bytes: Buffer) => void): void {
  const pieces: Buffer[] = [];
  let [size, fields] = [0, 0];
  socket.on('data', (piece) => {
    size += piece.length;
    if (size > MAX_REQUEST_BYTES || fields >= FIELD_COUNT) return void socket.destroy();
    pieces.push(piece);
    for (let at = piece.indexOf(0); at >= 0; at = piece.indexOf(0, at + 1)) fields++;
    if (fields >= FIELD_COUNT) onRequest(Buffer.concat(pieces.splice(0)));
    // bash holds the rest back until this much is acknowledged, which without an answer takes 40 ms.
    else socket.write(STATUS.working);
  });
}

async function serveOne(
  socket: Socket,
  callersFile: string,
  bytes: Buffer,
  { build }: Address,
  serve: (exchange: Exchange) => Promise<void>,
): Promise<void> {
  const file = openSync(callersFile, 'r+');
  const heartbeat = setInterval(() => socket.write(STATUS.working), HEARTBEAT_MS);
  const gone = new AbortController();
  const onClose = () => gone.abort();
  socket.on('close', onClose);
  try {
    unlinkSync(callersFile);
    const request = decode(bytes);
    if (request.operation === 'identify') return void socket.end(`${STATUS.answer}${process.pid}.`);
    if (buildOf(request.bin) !== build) return void socket.end(STATUS.stale);
    await serve({
      request,
      signal: gone.signal,
      answer: (body) => socket.end(`${STATUS.answer}${body}.`),
      begin(status) {
        clearInterval(heartbeat);
        socket.write(STATUS[status]);
        let hasOutput = false;
        return {
          write(piece) {
            socket.write(hasOutput ? piece : Buffer.concat([Buffer.from(STATUS.working), Buffer.from(piece)]));
            hasOutput = true;
          },
          end(exitCode) {
            attempt(() => writeSync(file, `${exitCode}\n`));
            socket.end();
          },
        };
      },
    });
  } finally {
    socket.off('close', onClose);
    clearInterval(heartbeat);
    closeSync(file);
  }
}
