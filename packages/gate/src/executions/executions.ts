import { GateError } from '@shellgate/protocol';
import { AuditResponder } from '../audit/replicas.ts';
import type { Resources } from '../resources.ts';
import type { SlackApp } from '../slack/app.ts';
import { PeriodicTask } from '../support/periodic-task.ts';
import type { OutboxWorker } from '../webhooks/outbox-worker.ts';
import { Ledger } from './ledger.ts';
import { Presence } from './presence.ts';
import { Runs } from './runs.ts';
import { sweep } from './sweep.ts';

const SWEEP_INTERVAL_MS = 200;

/** The part of a gate that keeps executions going. A gate that only evaluates never wakes it. */
export class Executions {
  readonly resources: Resources;
  readonly presence: Presence;
  readonly ledger: Ledger;
  readonly runs: Runs;
  #sweeper: PeriodicTask | undefined;
  #outboxWorker: Promise<OutboxWorker> | undefined;
  #slack: Promise<SlackApp> | undefined;
  #responder: AuditResponder | undefined;
  #storeIsFit = false;

  constructor(resources: Resources) {
    this.resources = resources;
    this.presence = new Presence(resources.store);
    this.ledger = new Ledger(resources, this.presence);
    this.runs = new Runs({ resources, ledger: this.ledger, holder: this.presence.holder });
  }

  /** Starts the background work, and rejects while the store is down or would not keep what it is given. */
  async wake(): Promise<void> {
    const { resources } = this;
    const { url } = resources.settings.webhook;
    const { botToken, appToken } = resources.settings.slack;
    resources.assertOpen();
    this.#sweeper ??= new PeriodicTask(() => this.#sweep(), SWEEP_INTERVAL_MS);
    if (url)
      this.#outboxWorker ??= import('../webhooks/start.ts').then(({ startWebhooks }) => startWebhooks(resources, url));
    if (botToken || appToken) this.#slack ??= import('../slack/app.ts').then(({ SlackApp }) => new SlackApp(this));
    await Promise.all([this.#outboxWorker, this.#slack]);
    if (this.#storeIsFit) return;
    const warning = await resources.stores.state.checkDurability();
    if (warning) resources.warn(warning);
    if (resources.stores.isShared && !resources.isClosing) this.#responder ??= new AuditResponder(resources);
    await this.#responder?.announce();
    this.#storeIsFit = true;
  }

  /** The same for a caller, to whom an unfit store is an outage and no fault of its request. */
  async ready(): Promise<Executions> {
    await this.wake().catch((cause) => {
      throw cause.kind === 'invalid-input' ? new GateError('unavailable', cause.message, { cause }) : cause;
    });
    return this;
  }

  /** Closes the whole gate. Runs are stopped and recorded first, and whoever still waits is told last. */
  async close(): Promise<void> {
    this.resources.isClosing = true;
    await this.#sweeper?.stop();
    await this.runs.stopAll();
    for (const notifier of [this.#outboxWorker, this.#slack]) await (await notifier?.catch(() => undefined))?.stop();
    await this.#responder?.stop();
    if (this.#sweeper) await this.presence.leave().catch(() => {});
    await this.resources.close();
    this.ledger.announcer.wakeAll();
  }

  async #sweep(): Promise<void> {
    try {
      await this.wake();
      await sweep(this);
    } catch (error) {
      this.#storeIsFit = false;
      this.presence.noteOutage();
      if (!this.resources.isClosing) this.resources.warn(`Executions wait: ${(error as Error).message}`, error);
    }
  }
}
