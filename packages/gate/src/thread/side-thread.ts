import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { GateError } from '@shellgate/protocol/errors';
import { installedAt } from '../config/installed-at.ts';
import { type Judgement, sizeOf } from '../evaluation/static-tier.ts';
import { unpack } from './parcel.ts';
import type { Question, Reply } from './worker.ts';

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

interface Task {
  readonly question: Question;
  readonly size: number;
  readonly deadline: NodeJS.Timeout;
  readonly resolve: (assessment: Promise<Judgement>) => void;
  readonly reject: (error: unknown) => void;
}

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
  #waiting: Task[] = [];
  #current: Task | undefined;
  #worker: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(entry: string, limits?: Partial<typeof LIMITS>) {
    this.#entry = entry;
    this.limits = { ...LIMITS, ...limits };
  }

  judge(question: Question): Promise<Judgement> {
    const { smallCharacters, queuedCharacters, deadlineMs } = this.limits;
    const size = Math.max(sizeOf(question), smallCharacters);
    return new Promise((resolve, reject) => {
      if (this.#waiting.reduce((sum, task) => sum + task.size, size) > queuedCharacters) {
        throw unavailable('Too many large commands are waiting to be judged');
      }
      const giveUp = () => this.#fail(task, unavailable(`The command was not judged within ${deadlineMs / 1000} s`));
      const task: Task = { question, size, deadline: setTimeout(giveUp, deadlineMs), resolve, reject };
      this.#waiting.splice(this.#waiting.findLastIndex((other) => other.size <= size) + 1, 0, task);
      this.#startNext();
    });
  }

  close(): void {
    for (const task of [...this.#waiting, this.#current]) this.#fail(task, unavailable('The gate is shutting down'));
    this.#stopWorker();
  }

  #startNext(): void {
    if (this.#current) return;
    clearTimeout(this.#idle);
    this.#current = this.#waiting.shift();
    if (!this.#current) {
      this.#idle = setTimeout(() => this.#stopWorker(), this.limits.idleMs).unref();
      return;
    }
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(this.#current.question);
  }

  #startWorker(): Worker {
    // Nearly all that an analysis makes lives until it ends, so a small nursery would only copy it about.
    const resourceLimits = { maxOldGenerationSizeMb: this.limits.heapMb, maxYoungGenerationSizeMb: 192 };
    const worker = new Worker(this.#entry, { resourceLimits, execArgv: [] });
    worker.on('message', (reply: Reply) => worker === this.#worker && this.#answer(reply));
    worker.on('error', (error) => worker === this.#worker && this.#crashed(error));
    // A task's deadline keeps the process alive for as long as an answer is due.
    worker.unref();
    return worker;
  }

  #answer(reply: Reply): void {
    const task = this.#current;
    if (!task) return;
    if ('parcel' in reply) task.resolve(unpack(reply.parcel));
    else task.reject(new GateError(reply.refusal.kind, reply.refusal.message, reply.refusal));
    this.#remove(task);
  }

  #crashed(error: NodeJS.ErrnoException): void {
    this.#stopWorker();
    const tooLarge = new GateError('too-large', `command: takes over ${this.limits.heapMb} MB to judge`);
    this.#fail(this.#current, error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge : error);
  }

  #fail(task: Task | undefined, error: Error): void {
    if (!task) return;
    if (task === this.#current) this.#stopWorker();
    task.reject(error);
    this.#remove(task);
  }

  #remove(task: Task): void {
    clearTimeout(task.deadline);
    if (task === this.#current) this.#current = undefined;
    else this.#waiting = this.#waiting.filter((other) => other !== task);
    this.#startNext();
  }

  #stopWorker(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}

function unavailable(message: string): GateError {
  return new GateError('unavailable', message, { retryAfterSeconds: 5 });
}
