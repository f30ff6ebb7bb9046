import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Effect } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import PQueue from 'p-queue';
import type { Tinypool } from 'tinypool';
import { installedAt } from '../config/installed-at.ts';
import { type StaticResult, sizeOf } from '../evaluation/static-tier.ts';
import { unpack } from './packed-result.ts';
import type { Reply, WorkerRequest } from './worker.ts';

const LIMITS = {
  /** Text up to this size is judged in a few milliseconds, and stays on the main thread. */
  smallCharacters: 16 * 1024,
  /** A whole batch fits, since each question counts as at least `smallCharacters`. */
  queuedCharacters: 24 * 1024 * 1024,
  /** For waiting and judging together. */
  deadlineMs: 30_000,
  idleMs: 30_000,
  heapMb: 512,
};

/** The thread's code is a file of the bundle, so a gate that runs from its sources has none. */
export function openSideThread(): SideThread | undefined {
  const folder = installedAt();
  const entry = folder && join(folder, 'worker.js');
  return entry && existsSync(entry) ? new SideThread(entry) : undefined;
}

/** Judges large commands one at a time, smallest first, so that they hold up no others. It starts on first need. */
export class SideThread {
  readonly limits: typeof LIMITS;
  readonly #entry: string;
  readonly #queue = new PQueue({ concurrency: 1 });
  /** Ends a judgement that waits or is under way. */
  readonly #open = new Set<AbortController>();
  #waitingCharacters = 0;
  #pool: Promise<Tinypool> | undefined;

  constructor(entry: string, limits?: Partial<typeof LIMITS>) {
    this.#entry = entry;
    this.limits = { ...LIMITS, ...limits };
  }

  /** What a session has running is slow to find out, so it is sent only once the command proves to be about that. */
  async judge(question: WorkerRequest): Promise<StaticResult> {
    const { source } = question;
    if (source.kind !== 'disk' || !source.session) return this.#judge(question);
    const { made, tempFolder } = source.session;
    const result = await this.#judge({ ...question, source: { ...source, session: { made, tempFolder } } });
    return result.ruling.effects.some(mayConcernRunning) && source.session.running ? this.#judge(question) : result;
  }

  async #judge(question: WorkerRequest): Promise<StaticResult> {
    const { smallCharacters, queuedCharacters, deadlineMs } = this.limits;
    let size = Math.max(sizeOf(question), smallCharacters);
    if (this.#waitingCharacters + size > queuedCharacters)
      throw unavailable('Too many large commands are waiting to be judged');
    this.#waitingCharacters += size;
    const stopWaiting = (): void => {
      this.#waitingCharacters -= size;
      size = 0;
    };
    const ending = new AbortController();
    const { signal } = ending;
    const giveUp = () => ending.abort(unavailable(`The command was not judged within ${deadlineMs / 1000} s`));
    const deadline = setTimeout(giveUp, deadlineMs);
    this.#open.add(ending);
    try {
      const start = (): Promise<Reply> => {
        stopWaiting();
        return this.#run(question, signal);
      };
      const reply = await this.#queue.add(start, { signal, priority: -size });
      if ('packedResult' in reply) return await unpack(reply.packedResult);
      throw new GateError(reply.refusal.kind, reply.refusal.message, reply.refusal);
    } finally {
      stopWaiting();
      clearTimeout(deadline);
      this.#open.delete(ending);
    }
  }

  close(): void {
    for (const ending of this.#open) ending.abort(unavailable('The gate is shutting down'));
    this.#pool?.then((pool) => pool.destroy()).catch(() => {});
    this.#pool = undefined;
  }

  async #run(question: WorkerRequest, signal: AbortSignal): Promise<Reply> {
    const { heapMb, idleMs } = this.limits;
    // Nearly all that an analysis makes lives until it ends, so a small nursery would only copy it about.
    const resourceLimits = { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 192 };
    const options = { filename: this.#entry, minThreads: 0, maxThreads: 1, idleTimeout: idleMs, execArgv: [] };
    // A thread that fails between two tasks is replaced for the next one.
    this.#pool ??= import('tinypool').then(({ Tinypool }) =>
      new Tinypool({ ...options, resourceLimits }).on('error', () => {}),
    );
    return (await this.#pool).run(question, { signal }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new GateError('too-large', `command: takes over ${heapMb} MB to judge`);
    });
  }
}

function mayConcernRunning(effect: Effect): boolean {
  return effect.kind === 'signal' || (effect.kind === 'network' && effect.host === 'loopback');
}

function unavailable(message: string): GateError {
  return new GateError('unavailable', message, { retryAfterSeconds: 5 });
}
