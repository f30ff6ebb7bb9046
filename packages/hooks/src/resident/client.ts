import { closeSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '@shellgate/protocol/plain';
import { makeFolder } from '@shellgate/store';
import { BIN, buildOf, ownStateFolder, readAddress, residentFolder } from './address.ts';
import { CALLS_FOLDER, encode, STATUS } from './protocol.ts';

const ANSWER = new RegExp(`^\\.*${STATUS.answer}(.*)\\.$`, 's');
const SMALL_HEAP = ['--max-semi-space-size=1', '--optimize-for-size', '--v8-pool-size=1', '--expose-gc'];
const GREETING_MS = 3000;
const SILENCE_MS = 30_000;
const START_MS = 8000;
const POLL_MS = 10;
/** What Node itself needs. Nothing that decides a verdict is inherited. */
const INHERITED = /^NODE_EXTRA_CA_CERTS$/;
const INHERITED_ON_WINDOWS = /^(NODE_EXTRA_CA_CERTS|PATH|PATHEXT|SystemRoot|TE?MP|USERPROFILE)$/i;
/** Where the gate finds its own git and bubblewrap. */
const PATH = '/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin:/run/current-system/sw/bin';

/** The answer of the resident gate, which is started if need be. Gives nothing if none can be had. */
export async function askResident(operation: string, host = '', text = ''): Promise<string | undefined> {
  if (process.env.SHELLGATE_RESIDENT === 'off') return undefined;
  const folder = residentFolder(ownStateFolder());
  const known = readAddress(folder);
  const answer = await askRunning(operation, host, text);
  if (answer !== undefined) return answer;
  // A newer copy of shellgate keeps its gate.
  if (known && known.build > buildOf(BIN) && (await askRunning('identify'))) return undefined;
  await start(folder, known?.proof).catch(() => undefined);
  return askRunning(operation, host, text);
}

/** Never starts a gate. */
export function askRunning(operation: string, host = '', text = ''): Promise<string | undefined> {
  const folder = residentFolder(ownStateFolder());
  const address = readAddress(folder);
  const socket = address && attempt(() => connect({ host: '127.0.0.1', port: address.port, noDelay: true }));
  if (!address || !socket) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    let answer = '';
    socket.setEncoding('utf8').setTimeout(GREETING_MS, () => socket.destroy());
    socket.on('error', () => socket.destroy()).on('close', () => resolve(ANSWER.exec(answer)?.[1]));
    socket.write(`${address.hello}\n`);
    socket.once('data', (greeting: string) => {
      const path = join(folder, CALLS_FOLDER, greeting.slice(address.proof.length));
      const file = greeting.startsWith(address.proof) ? attempt(() => openSync(path, 'w')) : undefined;
      if (file === undefined) return void socket.destroy();
      closeSync(file);
      socket.setTimeout(SILENCE_MS).on('data', (piece) => {
        answer += piece;
      });
      socket.write(encode({ variables: process.env, operation, bin: BIN, folder: process.cwd(), host, text }));
    });
  });
}

/** Of several hooks that find no gate, one starts it and all wait. */
async function start(folder: string, replaced: string | undefined): Promise<void> {
  const isReplaced = () => ![replaced, undefined].includes(readAddress(folder)?.proof);
  makeFolder(folder);
  const lock = join(folder, 'starting');
  const lockedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (lockedAt && Math.abs(Date.now() - lockedAt) > START_MS) rmSync(lock, { force: true });
  const isOurs = attempt(() => writeFileSync(lock, '', { flag: 'wx' }) ?? true);
  let hasFailed = false;
  try {
    if (isOurs && !isReplaced()) {
      const onEnd = () => {
        hasFailed = true;
      };
      (await spawnGate()).on('error', onEnd).on('exit', onEnd).unref();
    }
    const deadline = performance.now() + START_MS;
    while (!isReplaced() && !hasFailed && performance.now() < deadline) await sleep(POLL_MS);
  } finally {
    if (isOurs) rmSync(lock, { force: true });
  }
}

async function spawnGate() {
  const { spawn } = await import('node:child_process');
  const isWindows = process.platform === 'win32';
  const inherited = Object.entries(process.env).filter(([name]) =>
    (isWindows ? INHERITED_ON_WINDOWS : INHERITED).test(name),
  );
  return spawn(process.execPath, [...SMALL_HEAP, BIN, 'resident'], {
    env: {
      ...Object.fromEntries(inherited),
      ...(!isWindows && { PATH, MALLOC_ARENA_MAX: '1' }),
      HOME: homedir(),
      SHELLGATE_HOME: ownStateFolder(),
    },
    cwd: '/',
    stdio: 'ignore',
    detached: true,
    windowsHide: true,
  });
}
