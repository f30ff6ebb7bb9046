import type { KeyChange } from '@shellgate/protocol';
import type { OpenRecord } from './record.ts';
import { RunAttempt, type RunParts } from './run.ts';

/** The runs that this gate has in hand. An execution that it holds as running and that is not here was cut off. */
export class Runs {
  readonly #parts: RunParts;
  readonly #runs = new Map<string, RunAttempt>();
  readonly #underWay = new Set<Promise<void>>();

  constructor(parts: RunParts) {
    this.#parts = parts;
  }

  get(id: string): RunAttempt | undefined {
    return this.#runs.get(id);
  }

  get queuedCount(): number {
    return [...this.#runs.values()].filter((run) => run.wasQueued && !run.hasStarted).length;
  }

  /** Stores a GREEN command and starts it, unless a condition among `changes` fails. */
  async createAndStart(record: OpenRecord, changes: readonly KeyChange[]): Promise<RunAttempt | undefined> {
    const { id } = record.approval;
    const run = new RunAttempt(this.#parts, record);
    this.#runs.set(id, run);
    let isStored = false;
    try {
      isStored = await this.#parts.ledger.create(record, changes);
    } finally {
      if (isStored) this.#conduct(id, run);
      else this.#runs.delete(id);
    }
    return isStored ? run : undefined;
  }

  /** Does nothing if the command is already in hand. */
  startApproved(record: OpenRecord): void {
    const { id } = record.approval;
    const { resources, ledger } = this.#parts;
    // A Redis restored from an older copy can offer a command that has already run.
    if (this.#runs.has(id) || resources.isClosing || ledger.announcer.hasEnded(id)) return;
    const run = new RunAttempt(this.#parts, record);
    this.#runs.set(id, run);
    this.#conduct(id, run);
  }

  async stopAll(): Promise<void> {
    for (const run of this.#runs.values()) run.stop();
    await Promise.all(this.#underWay);
  }

  #conduct(id: string, run: RunAttempt): void {
    const ended = run.conduct().finally(() => {
      this.#runs.delete(id);
      this.#underWay.delete(ended);
    });
    this.#underWay.add(ended);
  }
}
