import { EventEmitter } from 'node:events';
import { createJudge, type Judge } from '@shellgate/judge';
import { GateError, type KeyValueStore, type Settings } from '@shellgate/protocol';
import type { Runner } from '@shellgate/runner';
import { type AuditLog, openAuditLog } from '@shellgate/store';
import type { Redactor } from '@shellgate/text';
import { installedAt } from './config/installed-at.ts';
import { reservedPorts } from './config/reserved-ports.ts';
import { redactorFor } from './config/secrets.ts';
import { createEvaluator } from './evaluation/evaluator.ts';
import type { Evaluator } from './evaluation/port.ts';
import type { GateEvents } from './port.ts';
import { CachedLists } from './storage/cached-lists.ts';
import { type Stores, storesFor } from './storage/stores.ts';
import { openSideThread } from './thread/side-thread.ts';
import { Ownership } from './workspaces/ownership.ts';

const REPEAT_WARNING_MS = 60_000;

/** What the parts of one gate share. Whatever is slow to open is opened on first need. */
export class Resources {
  readonly settings: Settings;
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly events = new EventEmitter<GateEvents>().setMaxListeners(0);
  readonly redactor: Redactor;
  readonly audit: AuditLog;
  readonly stores: Stores;
  readonly store: KeyValueStore;
  readonly lists: CachedLists;
  readonly ownership = new Ownership();
  /** Without it, no shell session exists yet. */
  openedRunner: Runner | undefined;
  /** Once set, new work is refused. */
  isClosing = false;
  readonly #sideThread = openSideThread();
  readonly #warnedAt = new Map<string, number>();
  #judging: { readonly judge: Judge | undefined; readonly evaluator: Evaluator } | undefined;
  #runner: Promise<Runner> | undefined;

  /** `environment` gives the home folder, the PATH and the tool chains of the user whose commands these are. */
  constructor(settings: Settings, environment: Resources['environment'] = process.env) {
    this.environment = environment;
    this.settings = settings;
    this.redactor = redactorFor(settings);
    this.audit = openAuditLog(settings.home, settings.audit);
    this.stores = storesFor(settings);
    this.store = this.stores.state;
    this.lists = new CachedLists(this.store);
  }

  assertOpen(): void {
    if (this.isClosing) throw new GateError('unavailable', 'The gate is shutting down', { retryAfterSeconds: 1 });
  }

  judging(): { readonly judge: Judge | undefined; readonly evaluator: Evaluator } {
    if (!this.#judging) {
      const { settings, redactor, stores, environment } = this;
      const judge = createJudge({ settings: settings.llm, cache: stores.cache, redactor, environment });
      const evaluator = createEvaluator({
        settings,
        judge,
        environment,
        sideThread: this.#sideThread,
        onWarning: this.warn,
      });
      this.#judging = { judge, evaluator };
    }
    return this.#judging;
  }

  runner(): Promise<Runner> {
    this.#runner ??= this.#openRunner();
    return this.#runner;
  }

  /** Says each thing at most once a minute, since an outage fails the same way several times a second. */
  readonly warn = (message: string, cause?: unknown): void => {
    for (const [said, at] of this.#warnedAt) if (Date.now() - at > REPEAT_WARNING_MS) this.#warnedAt.delete(said);
    if (this.#warnedAt.has(message)) return;
    this.#warnedAt.set(message, Date.now());
    this.events.emit('warning', this.redactor.redact(message), cause);
  };

  async close(): Promise<void> {
    this.#judging?.evaluator.close();
    this.#sideThread?.close();
    await (await this.#runner?.catch(() => undefined))?.close();
    await this.stores.close();
    this.audit.close();
  }

  async #openRunner(): Promise<Runner> {
    const { createRunner } = await import('@shellgate/runner');
    const { execution, home, policyFile } = this.settings;
    // A project may hold the gate's own code, which hooks run outside the sandbox.
    const protectedPaths = [policyFile, installedAt()].filter((path) => path !== undefined);
    this.openedRunner = await createRunner({
      settings: execution,
      stateFolder: home,
      protectedPaths,
      reservedPorts: reservedPorts(this.settings),
      environment: this.environment,
      redactor: this.redactor,
    });
    return this.openedRunner;
  }
}
