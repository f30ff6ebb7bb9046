import { closeSync, constants, fstatSync, lstatSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { attempt } from '@shellgate/protocol/plain';
import { Channel, type GuardedCommand } from '../guard/channel.ts';
import { closeAll } from '../output/pipes.ts';
import type { Launch, ProcessExit } from '../process/launch.ts';
import { isInMemory, type Mount, sourceOf } from './mounts.ts';
import type { Namespaces } from './namespaces.ts';
import type { SandboxCall, Spawned } from './spawn.ts';
import { NOT_SET_UP, type Supervised, superviseEnclosed } from './supervise.ts';

const O_PATH = 0o10000000;
/** How long a command waits to hear whether the one before it left the sandbox as new. */
const INVENTORY_MS = 500;

/** All that a sandbox is built from. Commands with the same shape would get the same sandbox. */
export interface Shape extends Pick<SandboxCall, 'identity' | 'entering' | 'flags'> {
  readonly namespaces: Namespaces;
  readonly mounts: readonly Mount[];
  readonly stdio: Launch['stdio'];
  /** An understood command may have more rights than unseen code, so it never gets a sandbox that such code was in. */
  readonly unseenCode: boolean;
}

/**
 * A guarded sandbox that runs a session's commands one after another, since building it takes longer than many of them.
 * It takes the next only while it cannot be told from a new one: the supervisor checks the inside, and `suits` the mounts.
 */
export class KeptSandbox {
  readonly #key: string;
  readonly #namespaces: Namespaces;
  readonly #spawned: Spawned;
  readonly #channel: Channel;
  readonly #complaint: Promise<string>;
  #isIdle = Promise.resolve(false);

  constructor(shape: Shape, cwd: string, spawn: (call: SandboxCall) => Spawned) {
    this.#key = keyOf(shape);
    this.#namespaces = shape.namespaces;
    const first = { lingers: true, inventoried: shape.mounts.filter(isInMemory).map(({ path }) => path) };
    // bubblewrap stays for all commands, so it must not hold their pipes open.
    const handedOn = reopenOutputs(shape.stdio, O_PATH);
    try {
      const flags = [...shape.flags, '--chdir', cwd];
      this.#spawned = spawn({ ...shape, flags, first, stdio: ['ignore', 'ignore', 'pipe'], handedOn });
    } finally {
      closeAll(handedOn);
    }
    const { channel, stderr } = this.#spawned;
    this.#complaint = stderr ? text(stderr).catch(String) : Promise.resolve('');
    this.#channel = new Channel(channel);
  }

  announce(command: GuardedCommand): this {
    this.#channel.announce(command);
    return this;
  }

  /** Starts what was announced. `onFree` is called if the command ends by itself and leaves no process behind. */
  run(stdio: Launch['stdio'], onFree: () => void): Supervised {
    // Until the supervisor has opened the pipes, they would seem to have ended.
    const writers = reopenOutputs(stdio, constants.O_WRONLY);
    const { reported, isIdle } = this.#channel.start();
    this.#isIdle = isIdle;
    const supervised = superviseEnclosed(this.#spawned, this.#namespaces, reported);
    let wasStopped = false;
    const ended = supervised.ended.then(async (ending): Promise<ProcessExit> => {
      closeAll(writers);
      const report = await reported;
      if (report?.isAlone && wasStopped) this.dismiss();
      else if (report?.isAlone) onFree();
      // The command has pipes of its own, so only the set-up can have said something here.
      const complaint = report ? '' : await this.#complaint;
      return complaint ? { kind: 'not-started', message: `${complaint}${NOT_SET_UP}` } : ending;
    });
    const stop = () => {
      wasStopped = true;
      return supervised.stop();
    };
    return { ...supervised, ended, stop };
  }

  async suits(shape: Shape, cwd: string): Promise<boolean> {
    if (shape.namespaces !== this.#namespaces || keyOf(shape) !== this.#key) return false;
    const timer = setTimeout(() => this.dismiss(), INVENTORY_MS);
    const [isIdle, child] = await Promise.all([this.#isIdle, this.#spawned.status.child]);
    clearTimeout(timer);
    if (!isIdle || !child || !this.#channel.isOpen) return false;
    const root = attempt(() => openSync(`${this.#namespaces.procFolder}/${child['child-pid']}/root`, O_PATH));
    if (root === undefined) return false;
    const isAsNew = attempt(() => mountsHold(shape.mounts, cwd, `/proc/self/fd/${root}`));
    closeSync(root);
    return isAsNew === true;
  }

  dismiss(): void {
    this.#channel.close();
  }
}

function keyOf({ unseenCode, entering, flags, stdio: [, stdout, stderr] }: Shape): string {
  // An ordinary look at a pipe would disturb Node's module loader (see `entryAt`).
  const pipes = [stdout, stderr].map((descriptor) => fstatSync(descriptor, { bigint: true }).ino);
  return [unseenCode, ...pipes, ...entering, ...flags].join('\0');
}

function reopenOutputs([, ...outputs]: Launch['stdio'], flags: number): number[] {
  return outputs.map((descriptor) => openSync(`/proc/self/fd/${descriptor}`, flags));
}

/** A mount keeps the file that it was made with, and is lost when the host replaces what it covers. Throws if one is gone. */
function mountsHold(mounts: readonly Mount[], cwd: string, root: string): boolean {
  const entry = (path: string) => lstatSync(path, { bigint: true });
  const topmost = new Map(mounts.map((mount) => [mount.path, mount]));
  const holds = (mount: Mount) => {
    const source = sourceOf(mount);
    if (source === undefined && !isInMemory(mount)) return true;
    const { dev, ino } = entry(root + mount.path);
    if (source === undefined) {
      const covered = lstatSync(mount.path, { bigint: true, throwIfNoEntry: false });
      return dev !== covered?.dev && dev !== entry(`${root}${dirname(mount.path)}/`).dev;
    }
    const wanted = entry(source);
    return dev === wanted.dev && ino === wanted.ino;
  };
  return [...topmost.values()].every(holds) && entry(root + cwd).isDirectory();
}
