import { setMaxListeners } from 'node:events';
import type { RunResult } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/errors';
import { Placeholders } from './access/placeholders.ts';
import { chooseSandbox } from './confinement/choose.ts';
import { type Plan, planConfinement } from './confinement/plan.ts';
import { openHost } from './host.ts';
import { Pipes } from './output/pipes.ts';
import type { Job, RunControl, Runner, RunnerOptions } from './port.ts';
import { baseEnvironment } from './process/environment.ts';
import { identityChooser } from './process/identity.ts';
import type { Launch } from './process/launch.ts';
import { Queue } from './process/queue.ts';
import { removeFolder } from './process/scratch.ts';
import { unconfinedStarter } from './process/unconfined.ts';
import { runCommand } from './run-command.ts';
import { type Session, Sessions } from './sessions/sessions.ts';

const NOTHING_RAN = {
  exitCode: null,
  stdout: '',
  stderr: '',
  stdoutBytes: 0,
  stderrBytes: 0,
  truncated: false,
  durationMs: 0,
};

export async function createRunner(options: RunnerOptions): Promise<Runner> {
  const host = openHost(options);
  const identityFor = identityChooser(host);
  const pipes = new Pipes(host.scratch);
  const placeholders = new Placeholders(host.reaper);
  const defaultIdentity = identityFor(host.scratch.root);
  const { status, sandbox } = await chooseSandbox({ host, pipes, placeholders, identity: defaultIdentity });
  const startUnconfined = unconfinedStarter(host);
  const sessions = new Sessions(host.settings, async (key) => sandbox?.release(key));
  const queue = new Queue(host.settings);
  const jobs = new Set<Promise<unknown>>();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  function planFor(job: Job): Plan {
    return sandbox ? planConfinement(job, sessions.find(job.sessionKey)?.hadBackground) : { kind: 'unconfined' };
  }

  async function runInTurn(job: Job, control: RunControl, session?: Session): Promise<RunResult> {
    const signal = AbortSignal.any(
      [closing.signal, control.signal, session?.ending.signal].flatMap((one) => one ?? []),
    );
    const plan = planFor(job);
    const confined = plan.kind === 'confined';
    const result = await queue.inTurn(signal, async () => {
      await control.beforeStart?.();
      const identity = identityFor(job.workspace);
      const start = (launch: Launch) => (sandbox && confined ? sandbox.start(launch, plan) : startUnconfined(launch));
      const baseEnv = baseEnvironment(host, identity);
      return runCommand(host, pipes, { job, identity, baseEnv, session, signal, onOutput: control.onOutput, start });
    });
    return { ...(result ?? { outcome: 'cancelled', ...NOTHING_RAN }), confined };
  }

  const noCheckpoints = () => Promise.reject(new GateError('unavailable', 'Checkpoints are not available.'));

  return {
    sandbox: status,
    runsAsRoot: defaultIdentity.uid === 0,
    preview: (job) => ({ confined: planFor(job).kind === 'confined', undo: { possible: false, notCovered: [] } }),
    async run(job, control = {}) {
      if (closing.signal.aborted) throw new GateError('unavailable', 'The service is stopping.');
      const { sessionKey, cwd } = job;
      const result =
        sessionKey === undefined
          ? runInTurn(job, control)
          : sessions.use(sessionKey, cwd, (session) => runInTurn(job, control, session));
      jobs.add(result);
      return result.finally(() => jobs.delete(result));
    },
    sessions: {
      get: (key) => sessions.find(key)?.describe(),
      list: () => sessions.list().map((session) => session.describe()),
      terminate: (key) => sessions.terminate(key),
    },
    checkpoints: { create: noCheckpoints, get: noCheckpoints, list: noCheckpoints, restore: noCheckpoints },
    async close() {
      closing.abort();
      await Promise.allSettled(jobs);
      await sessions.close();
      await sandbox?.close();
      await removeFolder(host.scratch.root);
      await host.reaper.dismiss();
    },
  };
}
