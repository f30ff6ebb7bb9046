import { setMaxListeners } from 'node:events';
import type { Resources } from '../resources.ts';
import { PeriodicTask } from '../support/periodic-task.ts';
import { dueMessages, GIVE_UP_MS, type Message, type Outbox, replaceMessage } from './outbox.ts';
import { ATTEMPT_MS, type Attempt, type Sender } from './sender.ts';

const CHECK_INTERVAL_MS = 250;
const BATCH_SIZE = 32;
/** A message being sent is hidden from other replicas for this long, and comes back if its sender dies. */
const HIDDEN_MS = ATTEMPT_MS + 2000;

/** Delivers an outbox, at least once. An answer only ever means "received". */
export class OutboxWorker {
  readonly #resources: Resources;
  readonly #stopping = new AbortController();
  readonly #outbox: Outbox;
  readonly #send: Sender;
  readonly #periodicTask: PeriodicTask;
  #quietUntil = 0;

  constructor(resources: Resources, outbox: Outbox, send: Sender) {
    this.#resources = resources;
    setMaxListeners(BATCH_SIZE, this.#stopping.signal);
    this.#outbox = outbox;
    this.#send = send;
    this.#periodicTask = new PeriodicTask(
      () => this.#round().catch((error) => resources.warn(`${outbox.noun} waits: ${error.message}`, error)),
      CHECK_INTERVAL_MS,
    );
    resources.events.on('execution', () => this.#periodicTask.nudge());
  }

  /** Resolves once what is due has been tried. */
  flush(): Promise<void> {
    return this.#round();
  }

  stop(): Promise<void> {
    this.#stopping.abort();
    return this.#periodicTask.stop();
  }

  /** Messages about one execution go in order, and the others side by side. */
  async #round(): Promise<void> {
    if (Date.now() < this.#quietUntil) return;
    const due = await dueMessages(this.#resources.store, this.#outbox, BATCH_SIZE);
    const queues = new Map<string, Promise<void>>();
    for (const message of due.sort((a, b) => a.event.timestamp.localeCompare(b.event.timestamp))) {
      const earlier = queues.get(message.event.data.id) ?? Promise.resolve();
      queues.set(
        message.event.data.id,
        earlier.then(() => this.#deliver(message)),
      );
    }
    await Promise.all(queues.values());
    if (due.length === BATCH_SIZE) this.#periodicTask.nudge();
  }

  async #deliver(message: Message): Promise<void> {
    const { store, warn } = this.#resources;
    const { signal } = this.#stopping;
    const taken = { ...message, attempts: message.attempts + 1, dueAt: Date.now() + HIDDEN_MS };
    if (signal.aborted || !(await replaceMessage(store, this.#outbox, message, taken))) return;
    const attempt = await this.#send(taken, signal);
    const dueAt = nextAttemptAt(taken, attempt);
    if (attempt.outcome === 'failed' && attempt.retryAfterMs) this.#quietUntil = Date.now() + attempt.retryAfterMs;
    if (attempt.outcome !== 'delivered' && !signal.aborted) {
      warn(`${this.#outbox.noun} ${dueAt ? 'will be sent again' : 'was given up'}: ${attempt.cause}`);
    }
    await replaceMessage(store, this.#outbox, taken, dueAt ? { ...taken, dueAt } : undefined);
  }
}

/** Quick retries while a person could still answer in time, then slow ones. */
function nextAttemptAt({ attempts, event }: Message, attempt: Attempt): number | undefined {
  const age = Date.now() - Date.parse(event.timestamp);
  if (attempt.outcome !== 'failed' || age > GIVE_UP_MS) return undefined;
  const longest = age < 15 * 60_000 ? 15_000 : 300_000;
  const backOff = Math.min(500 * 2 ** attempts, longest) * (1 - Math.random() / 4);
  return Math.ceil(Date.now() + Math.max(backOff, attempt.retryAfterMs ?? 0));
}
