import type { RunResult } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import type { Checkpoints } from './checkpoints/checkpoints.ts';
import { notCoveredBy } from './checkpoints/coverage.ts';
import { cover } from './checkpoints/covered-run.ts';
import { hintFor, withEarlierNeeds } from './confinement/hints.ts';
import { mayChangeWorkspace, type Plan, planConfinement } from './confinement/plan.ts';
import type { Sandbox } from './confinement/sandbox.ts';
import type { RunnerHost } from './host.ts';
import type { Job, Preview, QueueControl, RunControl, StartJob, Turn } from './port.ts';
import { baseEnvironment, withoutProjectTools } from './process/environment.ts';
import type { Identity } from './process/identity.ts';
import type { Launch } from './process/launch.ts';
import { Queue } from './process/queue.ts';
import { exitCodeFor } from './process/signals.ts';
import { type CommandResult, runCommand } from './run-command.ts';
import { portsAfter } from './sessions/ports-after.ts';
import type { RunnerSession, Sessions } from './sessions/sessions.ts';

const NEVER_STARTED: CommandResult = {
  outcome: 'cancelled',
  exitCode: null,
  durationMs: 0,
  stdout: '',
  stderr: '',
  stdoutBytes: 0,
  stderrBytes: 0,
  truncated: false,
};

export interface Parts {
  readonly host: RunnerHost;
  readonly sandbox: Sandbox | undefined;
  readonly sessions: Sessions;
  readonly checkpoints: Checkpoints;
  readonly identityFor: (workspace: string) => Identity;
}

/** Takes each job through the queue, its checkpoint and its sandbox. */
export class Dispatcher {
  readonly #parts: Parts;
  readonly #queue: Queue;
  readonly #active = new Map<AbortController, Promise<unknown>>();
  #closed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#queue = new Queue(parts.host.settings);
  }

  preview(job: Job): Preview {
    const undo = { possible: mayChangeWorkspace(job), notCovered: notCoveredBy(job) };
    return { confined: this.#planFor(job).kind === 'confined', undo };
  }

  async run(job: Job, control: RunControl = {}): Promise<RunResult> {
    const turn = await this.inTurn(job, control, (start) => start(control));
    return 'value' in turn ? turn.value : turn.cancelled;
  }

  async inTurn<Value>(
    job: Job,
    control: QueueControl,
    task: (start: StartJob) => Promise<Value>,
  ): Promise<Turn<Value>> {
    if (this.#closed) throw new GateError('unavailable', 'The service is stopping.');
    const cancelling = new AbortController();
    const cancel = () => cancelling.abort();
    const plan = this.#planFor(job);
    const inTurn = async (session?: RunnerSession) => {
      const signals = [control.signal, session?.ending.signal].flatMap((signal) => signal ?? []);
      for (const signal of signals) signal.addEventListener('abort', cancel);
      if (signals.some(({ aborted }) => aborted)) cancel();
      try {
        const { signal } = cancelling;
        const start: StartJob = (given) => this.#runNow(job, plan, { ...given, signal }, session);
        const done = await this.#queue.inTurn(signal, async () => ({ value: await task(start) }), control.onQueued);
        return done ?? { cancelled: { ...NEVER_STARTED, confined: plan.kind === 'confined' } };
      } finally {
        for (const signal of signals) signal.removeEventListener('abort', cancel);
      }
    };
    const result = job.sessionKey === undefined ? inTurn() : this.#parts.sessions.use(job.sessionKey, job.cwd, inTurn);
    this.#active.set(cancelling, result);
    return result.finally(() => this.#active.delete(cancelling));
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const cancelling of this.#active.keys()) cancelling.abort();
    await Promise.allSettled(this.#active.values());
  }

  #planFor(job: Job): Plan {
    const { sandbox, sessions } = this.#parts;
    return sandbox ? planConfinement(job, sessions.find(job.sessionKey)?.hadBackground) : { kind: 'unconfined' };
  }

  async #runNow(
    job: Job,
    plan: Plan,
    control: RunControl & { signal: AbortSignal },
    session?: RunnerSession,
  ): Promise<RunResult> {
    const { host, sandbox, checkpoints, identityFor } = this.#parts;
    const { signal, onOutput, onBytes, onFolder } = control;
    const confined = plan.kind === 'confined';
    const covered = mayChangeWorkspace(job) ? await cover(checkpoints, job, confined, control) : undefined;
    const identity = identityFor(job.workspace);
    const start = (launch: Launch) =>
      sandbox && confined
        ? sandbox.start(launch, { ...plan, unsaved: covered?.unsaved ?? [] })
        : host.startUnconfined(launch);
    const run = {
      job,
      identity,
      baseEnv: baseEnvironment(host, identity),
      envOverrides: withoutProjectTools(job, plan),
      confined,
      session,
      signal,
      onOutput,
      onBytes,
      onFolder,
      start,
    };
    const { running, ...result } = signal.aborted
      ? NEVER_STARTED
      : await runCommand(host, { ...run, redactor: control.redactor });
    const withheld = running?.withheld;
    const failure = confined &&
      withheld &&
      result.outcome !== 'cancelled' && {
        plan,
        withheld,
        cwd: job.cwd,
        home: identity.home,
        stateFolder: host.stateFolder,
      };
    const ports = session && running && (await portsAfter(session, running, job));
    const hint = failure && withEarlierNeeds(hintFor(result, failure), job.needs);
    const lingering = running && session?.background.has(running) ? running : undefined;
    lingering?.inBackground?.();
    const isComplete = result.outcome === 'exited' && result.exitCode !== exitCodeFor('SIGKILL');
    const observedWrites = running?.touched && { touched: running.touched, isComplete };
    return {
      ...result,
      confined,
      ...(ports && { ports }),
      ...(hint && { hint }),
      ...(covered && { checkpoint: await covered.end({ background: lingering?.gone, observedWrites }) }),
    };
  }
}
