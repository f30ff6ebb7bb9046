import { hostname } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isUnseenCode, type OutputChunk, type RunResult } from '@shellgate/protocol';
import type { ProcessVariables, RunnerHost } from './host.ts';
import { RunOutput } from './output/output.ts';
import { closeAll } from './output/pipes.ts';
import type { Job, RunControl, SessionProcess } from './port.ts';
import type { Identity } from './process/identity.ts';
import type { Launch, ProcessExit, RunningProcess } from './process/launch.ts';
import { assertPassable, invocationOf } from './process/shells.ts';
import { exitCodeFor } from './process/signals.ts';
import { jobsAfter, preludeFor } from './sessions/lasting-shell.ts';
import type { SessionFiles } from './sessions/session-files.ts';
import type { RunnerSession } from './sessions/sessions.ts';
import { jobsIn, keepShellState, type StateFile } from './sessions/shell-state.ts';

export interface CommandRun extends Pick<RunControl, 'onBytes' | 'onFolder'> {
  readonly job: Job;
  readonly identity: Identity;
  readonly baseEnv: ProcessVariables;
  /** These win over the job's own, for this command alone. */
  readonly envOverrides: ProcessVariables;
  readonly confined: boolean;
  readonly session: RunnerSession | undefined;
  readonly signal: AbortSignal;
  readonly redactor?: RunnerHost['redactor'];
  readonly onOutput: ((chunk: OutputChunk) => void) | undefined;
  readonly start: (launch: Launch) => RunningProcess | Promise<RunningProcess>;
}

type Finish = ProcessExit | { readonly kind: 'timed_out' | 'cancelled' };
export type CommandResult = Omit<RunResult, 'confined' | 'checkpoint'> & {
  readonly running?: RunningProcess;
};

/** Starts one command, collects its output, and sees it to its end. */
export async function runCommand(host: RunnerHost, run: CommandRun): Promise<CommandResult> {
  const { job, identity, session } = run;
  const startedAt = performance.now();
  const output = new RunOutput({ settings: host.settings, redactor: run.redactor ?? host.redactor }, run.onOutput);
  if (host.settings.promptPrefix) output.stdout.write(Buffer.from(promptLine(run)));
  const files = filesOf(run);
  const stateFile = typeof job.command === 'string' ? files?.takeStateFile(identity) : undefined;
  let finish: Finish;
  let note: string | undefined;
  let started: RunningProcess | undefined;
  let isGone = false;
  try {
    const { running, closed } = await launch(host, run, output, stateFile);
    started = running;
    finish = await awaitEnd(running, run.signal, job.timeoutSeconds ?? host.settings.timeoutSeconds);
    await output.drain(closed);
    if (session) isGone = !(await keepBackground(session, running));
    else await running.gone;
    if (session && stateFile && finish.kind === 'exited') {
      const state = stateFile.read();
      const variables = job.forgetsVariables ? undefined : running.env;
      // Such a caller keeps the folder itself too, and may have moved since its last command here.
      if (job.forgetsVariables) session.cwd = job.cwd;
      note = keepShellState(session, state, variables, [job.workspace, ...(job.worktrees ?? [])]);
      if (state && !note) run.onFolder?.(session.cwd);
      const started = run.confined ? jobsIn(state) : [];
      if (started.length > 0) session.shellJobs = jobsAfter(session.shellJobs, started, processesOf(session));
    }
  } catch (error) {
    finish = { kind: 'not-started', message: (error as Error).message };
  } finally {
    if (stateFile && isGone) files?.putBack(stateFile);
    else stateFile?.remove();
  }
  if ('message' in finish) write(run, output, 'stderr', Buffer.from(`shellgate: ${finish.message}\n`));
  const captured = output.end();
  return {
    ...outcomeOf(finish, captured.stderr),
    ...captured,
    running: started,
    durationMs: Math.round(performance.now() - startedAt),
    ...(note && { hint: { message: note } }),
  };
}

async function launch(host: RunnerHost, run: CommandRun, output: RunOutput, stateFile: StateFile | undefined) {
  const { command, shell, cwd, stdin, sessionKey } = run.job;
  const { identity, baseEnv, session } = run;
  const { pipes } = filesOf(run) ?? host;
  const stdout = await pipes.open(identity, (bytes) => write(run, output, 'stdout', bytes));
  const stderr = run.job.mergesOutput
    ? stdout
    : await pipes.open(identity, (bytes) => write(run, output, 'stderr', bytes));
  const input = stdin === undefined ? 'ignore' : host.scratch.descriptor(identity, stdin);
  const stdio = [input, stdout.writeEnd, stderr.writeEnd] as const;
  try {
    assertPassable(run.job.env);
    const jobs = (run.confined && session?.shellJobs) || [];
    const prelude = preludeFor(`${command}`, run.job.env, jobs, () => processesOf(session));
    const saving = stateFile && { file: stateFile.path, withVariables: !run.job.forgetsVariables };
    const { argv, env: carried } = invocationOf(command, shell, saving, prelude);
    const env = { ...run.job.env, ...run.envOverrides, ...carried };
    const running = await run.start({
      argv,
      command: [command].flat(),
      cwd,
      baseEnv,
      env,
      identity,
      stdio,
      sessionKey,
      stateFile: stateFile?.path,
    });
    return { running, closed: Promise.all([stdout.closed, stderr.closed]) };
  } finally {
    closeAll(stdio);
  }
}

function filesOf({ session, job }: CommandRun): SessionFiles | undefined {
  return session?.files[job.effects.some(isUnseenCode) ? 'unseen' : 'understood'];
}

function write({ onBytes }: CommandRun, output: RunOutput, stream: OutputChunk['stream'], bytes: Buffer): void {
  output[stream].write(bytes);
  onBytes?.(stream, bytes);
}

async function awaitEnd(running: RunningProcess, signal: AbortSignal, timeoutSeconds: number): Promise<Finish> {
  let interrupt: (finish: Finish) => void = () => undefined;
  const interrupted = new Promise<Finish>((resolve) => {
    interrupt = resolve;
  });
  const cancel = () => interrupt({ kind: 'cancelled' });
  const timer = setTimeout(interrupt, timeoutSeconds * 1000, { kind: 'timed_out' });
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  const finish = await Promise.race([running.ended, interrupted]);
  clearTimeout(timer);
  signal.removeEventListener('abort', cancel);
  if (finish.kind === 'timed_out' || finish.kind === 'cancelled') await running.stop();
  return finish;
}

/** Says whether the command has left processes behind. */
async function keepBackground(session: RunnerSession, running: RunningProcess): Promise<boolean> {
  if (await Promise.race([running.gone.then(() => true), nextTurn(false)])) return false;
  session.hadBackground = true;
  session.background.add(running);
  void running.gone.then(() => session.background.delete(running));
  return true;
}

function processesOf(session: RunnerSession | undefined): SessionProcess[] {
  return session?.view()?.processes() ?? [];
}

function outcomeOf(finish: Finish, stderr: string): Pick<RunResult, 'outcome' | 'exitCode'> {
  if (finish.kind === 'over-limit') return { outcome: 'exited', exitCode: exitCodeFor('SIGKILL') };
  if (finish.kind !== 'exited')
    return { outcome: finish.kind === 'not-started' ? 'failed_to_start' : finish.kind, exitCode: null };
  // In the sandbox it is prlimit that starts the program, or the write guard, which words it the same.
  const missing = finish.code >= 126 && stderr.startsWith('prlimit: ');
  return missing ? { outcome: 'failed_to_start', exitCode: null } : { outcome: 'exited', exitCode: finish.code };
}

function promptLine({ job: { command, cwd }, identity }: CommandRun): string {
  return `${identity.name}@${hostname()}:${cwd} $ ${typeof command === 'string' ? command : command.join(' ')}\n`;
}
