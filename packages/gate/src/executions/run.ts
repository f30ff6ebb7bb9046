import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { GateError } from '@shellgate/protocol';
import type { Runner } from '@shellgate/runner';
import type { Redactor } from '@shellgate/text';
import { outcomeEntry, startEntry } from '../audit/execution-entries.ts';
import type { Resources } from '../resources.ts';
import { redactAll } from '../verdicts/redaction.ts';
import type { NoteChanges } from '../workspaces/ownership.ts';
import { jobOf } from './binding.ts';
import { clear } from './clearance.ts';
import type { Ledger } from './ledger.ts';
import { LiveOutput } from './live-output.ts';
import type { ExecutionRecord, OpenRecord } from './record.ts';
import { advance, CUT_OFF, type Step } from './state-machine.ts';

export interface RunParts {
  readonly resources: Resources;
  readonly ledger: Ledger;
  readonly holder: string;
}

const RETRY_MS = 500;
const NOT_CLEARED = new Error('The command was not cleared to start');

/** One attempt of this gate to run an allowed command. */
export class Run {
  readonly output: LiveOutput;
  /** Why it could not start, such as a full queue or an audit log that cannot be written. */
  obstacle: GateError | undefined;
  /** How it ended, while the store cannot be told. */
  unsaved: ExecutionRecord | undefined;
  /** What it waits for, while its checkpoint takes long. */
  progress: string | undefined;
  hasStarted = false;
  wasQueued = false;
  readonly #parts: RunParts;
  readonly #stop = new AbortController();
  #record: OpenRecord;
  /** From the judgement just before the start, it also hides the request's and the workspace's secrets. */
  #redactor: Redactor;
  #staleBecause: string | undefined;
  #noteMade: NoteChanges | undefined;

  constructor(parts: RunParts, record: OpenRecord) {
    this.#parts = parts;
    this.#redactor = parts.resources.redactor;
    this.#record = record;
    this.output = new LiveOutput(parts.resources.settings.execution.outputLimitBytes);
  }

  stop(): void {
    this.#stop.abort();
  }

  /** Never rejects. An approved command that could not start stays accepted, for another attempt. */
  async conduct(): Promise<void> {
    const last = await this.#attempt().catch((error) => this.#afterFailure(error));
    this.output.end();
    const step = this.#staleBecause ? ({ type: 'stale', cause: this.#staleBecause } as const) : last;
    if (step) await this.#save(step);
  }

  async #attempt(): Promise<Step | undefined> {
    const { resources, ledger } = this.#parts;
    if (this.#record.approval.runs === 'by-caller') {
      await this.#prepare();
      return { type: 'release' };
    }
    const runner = await resources.runner();
    const { id: execution, caller, sessionId: session, commandText: command } = this.#record.approval;
    const origin = { execution, caller, session, command };
    const { stdout, stderr, ...rest } = await runner.run(
      { ...jobOf(this.#record.binding), origin },
      {
        signal: this.#stop.signal,
        onQueued: () => {
          this.wasQueued = true;
          ledger.announcer.wake(this.#record.approval.id);
        },
        beforeStart: () => this.#prepare(runner),
        onProgress: (message) => {
          if (message && !this.progress)
            resources.warn(`A command waits for its checkpoint of ${this.#record.binding.job.workspace}`);
          this.progress = message;
          if (message) this.output.add({ stream: 'stderr', text: `shellgate: ${message}\n` });
        },
        redactor: () => this.#redactor,
        onOutput: this.output.add,
      },
    );
    const { workspace } = this.#record.binding.job;
    this.#noteMade?.(
      (rest.checkpoint?.changes ?? []).map(({ path, change }) => ({ path: resolve(workspace, path), change })),
    );
    const result = { ...redactAll(rest, this.#redactor), stdout, stderr };
    if (this.#record.stage === 'accepted') return undefined;
    return result.outcome === 'cancelled' && resources.isClosing ? CUT_OFF : { type: 'finish', result };
  }

  async #prepare(runner?: Runner): Promise<void> {
    const { resources, ledger, holder } = this.#parts;
    const { approval, binding, stage } = this.#record;
    // Found out now, a lagging replica of the store only delays an approved command.
    if (stage === 'accepted') await ledger.findReplicated(approval.id);
    const clearance = await clear(resources, this.#record, runner);
    if ('staleBecause' in clearance) {
      this.#staleBecause = clearance.staleBecause;
      throw NOT_CLEARED;
    }
    this.#redactor = clearance.redactor;
    resources.assertOpen();
    if (runner && stage === 'accepted') {
      resources.audit.assertWritable();
      const { taken, record } = await ledger.take(approval.id, { type: 'start', holder });
      if (!taken || record.stage === 'ended') throw NOT_CLEARED;
      this.#record = record;
    }
    if (runner) await this.#confirmStart();
    const { policyVersion } = clearance;
    await resources.audit.appendDurably(startEntry(approval, binding, policyVersion, resources.settings.execution));
    const { sessionKey } = binding.job;
    if (runner && sessionKey !== undefined) this.#noteMade = resources.ownership.watch(sessionKey);
    this.hasStarted = true;
    ledger.announcer.wake(approval.id);
  }

  /** A store that forgot the start in a failover would let the command start again. */
  async #confirmStart(): Promise<void> {
    const { ledger, holder } = this.#parts;
    const record = await ledger.findReplicated(this.#record.approval.id);
    if (record?.stage === 'running' && record.holder === holder) return;
    if (record?.stage === 'stopping' || record?.stage === 'ended') throw NOT_CLEARED;
    throw new GateError('unavailable', 'The store lost it in a failover', { retryAfterSeconds: 1 });
  }

  #afterFailure(error: Error): Step | undefined {
    const { warn } = this.#parts.resources;
    const isFault = error !== NOT_CLEARED && !this.#stop.signal.aborted;
    const cause = `${this.hasStarted ? 'The run failed' : 'It could not start'}: ${this.#redactor.redact(error.message)}`;
    if (isFault) warn(cause, error);
    if (isFault && !this.hasStarted && error instanceof GateError) this.obstacle = error;
    return this.#record.stage === 'accepted' ? undefined : { type: 'interrupt', cause };
  }

  async #save(step: Step): Promise<void> {
    const { resources, ledger } = this.#parts;
    const { id } = this.#record.approval;
    const ended = advance(this.#record, step);
    const warn = (error: Error) => resources.warn(error.message, error);
    const recorded = ended?.approval.result && resources.audit.appendDurably(outcomeEntry(ended.approval)).catch(warn);
    while (true) {
      try {
        await Promise.all([ledger.take(id, step), recorded]);
        return;
      } catch (error) {
        warn(error as Error);
        if (resources.isClosing || (error as GateError).kind !== 'unavailable') return;
        await recorded;
        if (step.type === 'finish') this.unsaved = ended;
        ledger.announcer.wake(id);
        await sleep(RETRY_MS);
      }
    }
  }
}
