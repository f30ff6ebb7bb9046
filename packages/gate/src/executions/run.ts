import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { GateError, type RunResult } from '@shellgate/protocol';
import type { Runner, StartJob } from '@shellgate/runner';
import type { Redactor } from '@shellgate/text';
import { outcomeEntry, startEntry } from '../audit/execution-entries.ts';
import type { Resources } from '../resources.ts';
import { redactAll } from '../verdicts/redaction.ts';
import { jobOf } from './binding.ts';
import { clear } from './clearance.ts';
import type { Ledger } from './ledger.ts';
import { LiveOutput } from './live-output.ts';
import type { ExecutionRecord, OpenRecord } from './record.ts';
import { advance, CUT_OFF, type Transition } from './state-machine.ts';

export interface RunParts {
  readonly resources: Resources;
  readonly ledger: Ledger;
  readonly holder: string;
}

const RETRY_MS = 500;

/** One attempt of this gate to run an allowed command. */
export class RunAttempt {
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
    const step = await this.#attempt().catch((error) => this.#afterFailure(error));
    this.output.end();
    if (step) await this.#save(step);
  }

  async #attempt(): Promise<Transition | undefined> {
    const { resources, ledger } = this.#parts;
    const { id: execution, caller, sessionId: session, commandText: command, runs } = this.#record.approval;
    if (runs === 'by-caller') return this.#ifCleared(undefined, async () => ({ type: 'release' }));
    const runner = await resources.runner();
    const job = { ...jobOf(this.#record.binding), origin: { execution, caller, session, command } };
    const onQueued = () => {
      this.wasQueued = true;
      ledger.announcer.wake(execution);
    };
    const turn = await runner.inTurn(job, { signal: this.#stop.signal, onQueued }, (start) =>
      this.#ifCleared(runner, () => this.#run(start)),
    );
    return 'value' in turn ? turn.value : this.#finish(turn.cancelled);
  }

  /** Judges the command again, and goes on only if that still allows it and its start is on record. */
  async #ifCleared(
    runner: Runner | undefined,
    proceed: () => Promise<Transition | undefined>,
  ): Promise<Transition | undefined> {
    const { resources, ledger } = this.#parts;
    const { approval, binding, stage } = this.#record;
    // Found out now, a lagging replica of the store only delays an approved command.
    if (stage === 'accepted') await ledger.findReplicated(approval.id);
    const clearance = await clear(resources, this.#record, runner);
    if ('staleBecause' in clearance) return { type: 'stale', cause: clearance.staleBecause };
    this.#redactor = clearance.redactor;
    resources.assertOpen();
    if (runner && !(await this.#claimStart())) return this.#interrupt('It could not start: it was stopped meanwhile');
    const { policyVersion } = clearance;
    await resources.audit.appendDurably(startEntry(approval, binding, policyVersion, resources.settings.execution));
    this.hasStarted = true;
    ledger.announcer.wake(approval.id);
    return proceed();
  }

  /** False when it was cancelled, or another gate has started it. */
  async #claimStart(): Promise<boolean> {
    const { resources, ledger, holder } = this.#parts;
    const { id } = this.#record.approval;
    if (this.#record.stage === 'accepted') {
      resources.audit.assertWritable();
      const { taken, record } = await ledger.take(id, { type: 'start', holder });
      if (!taken || record.stage === 'ended') return false;
      this.#record = record;
    }
    // A store that forgot the start in a failover would let the command start again.
    const record = await ledger.findReplicated(id);
    if (record?.stage === 'running' && record.holder === holder) return true;
    if (record?.stage === 'stopping' || record?.stage === 'ended') return false;
    throw new GateError('unavailable', 'The store lost it in a failover', { retryAfterSeconds: 1 });
  }

  async #run(start: StartJob): Promise<Transition | undefined> {
    const { resources } = this.#parts;
    const { workspace, sessionKey } = this.#record.binding.job;
    const noteMade = sessionKey === undefined ? undefined : resources.ownership.watch(sessionKey);
    const result = await start({
      onProgress: (message) => {
        if (message && !this.progress) resources.warn(`A command waits for its checkpoint of ${workspace}`);
        this.progress = message;
        if (message) this.output.add({ stream: 'stderr', text: `shellgate: ${message}\n` });
      },
      redactor: this.#redactor,
      onOutput: this.output.add,
    });
    noteMade?.(
      (result.checkpoint?.changes ?? []).map(({ path, change }) => ({ path: resolve(workspace, path), change })),
    );
    return this.#finish(result);
  }

  #finish({ stdout, stderr, ...rest }: RunResult): Transition | undefined {
    if (this.#record.stage === 'accepted') return undefined;
    if (rest.outcome === 'cancelled' && this.#parts.resources.isClosing) return CUT_OFF;
    return { type: 'finish', result: { ...redactAll(rest, this.#redactor), stdout, stderr } };
  }

  #interrupt(cause: string): Transition | undefined {
    return this.#record.stage === 'accepted' ? undefined : { type: 'interrupt', cause };
  }

  #afterFailure(error: Error): Transition | undefined {
    const isFault = !this.#stop.signal.aborted;
    const cause = `${this.hasStarted ? 'The run failed' : 'It could not start'}: ${this.#redactor.redact(error.message)}`;
    if (isFault) this.#parts.resources.warn(cause, error);
    if (isFault && !this.hasStarted && error instanceof GateError) this.obstacle = error;
    return this.#interrupt(cause);
  }

  async #save(step: Transition): Promise<void> {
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
