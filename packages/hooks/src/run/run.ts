import { commandText } from '@shellgate/analyzer';
import {
  announceDestruction,
  type Binding,
  changeForTheWorse,
  jobOf,
  redactCommand,
  sessionState,
} from '@shellgate/gate/internal';
import type { PublishedPort, RunResult } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import { visible } from '@shellgate/text';
import type { ProjectGate } from '../gates.ts';
import { changesIn, lossNote } from '../steps.ts';
import { outputRedactor, redactingStream } from './redaction.ts';
import { withHostsRipgrep } from './ripgrep.ts';

/** Whoever started the command also decides when it has run long enough. Timers count no further than this. */
const LONGEST_SECONDS = 2_000_000;
const NEWLINE = 0x0a;
const [NOT_STARTED, NOT_FOUND, STOPPED] = [126, 127, 143];

/** A command that has been allowed, and the terminal or tool call that waits for it. */
export interface AllowedCommand {
  readonly id: string;
  readonly caller: string;
  readonly binding: Binding;
  /** What the caller's shell has beyond the gate's own variables. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly stdout: (bytes: Buffer) => void;
  /** Without it, both streams share one pipe, which keeps their order. */
  readonly stderr?: (bytes: Buffer) => void;
  readonly signal: AbortSignal;
  /** Completes "If that is why it failed, …". */
  readonly howToAsk: (needs: string) => string;
}

/** Runs it after a checkpoint and in the sandbox, unless it would now be judged more strictly. */
export async function runBound(gate: ProjectGate, run: AllowedCommand): Promise<{ exitCode: number; folder?: string }> {
  const { resources } = gate;
  const { id, caller, binding, signal } = run;
  const { request } = binding;
  const { sessionKey, workspace } = binding.job;
  const options = {
    ...binding.options,
    session: sessionState(resources, sessionKey, binding.options),
    staticOnly: true,
  };
  const fresh = await resources.judging().evaluator.evaluate(request, options);
  const change = changeForTheWorse(binding, fresh);
  if (change)
    throw new GateError('conflict', `It did not run, because ${fresh.redactor.redact(change)}. Send it again`);

  const runner = await resources.runner();
  const about = { id, caller, sessionId: request.sessionId, command: redactCommand(request.command, fresh.redactor) };
  const origin = { execution: id, caller, session: request.sessionId, command: commandText(about.command) };
  const job = withHostsRipgrep({
    ...jobOf(binding),
    origin,
    env: run.variables ?? {},
    forgetsVariables: true,
    mergesOutput: !run.stderr,
    timeoutSeconds: LONGEST_SECONDS,
  });
  const runs = runner.preview(job).confined ? 'confined' : 'unconfined';
  if (fresh.outcome === 'contain' && runs !== 'confined') throw new GateError('unavailable', 'No sandbox works here');
  resources.audit.append({ type: 'start', ...about, cwd: job.cwd, runs, policyVersion: fresh.policyVersion });

  const redactor = outputRedactor(gate, request);
  const streams = {
    stdout: redactingStream(redactor, run.stdout),
    stderr: redactingStream(redactor, run.stderr ?? run.stdout),
  };
  let folder: string | undefined;
  let lastByte = NEWLINE;
  const knownPorts = runner.sessions.get(sessionKey ?? '')?.published?.() ?? [];
  const noteMade = sessionKey === undefined ? undefined : resources.ownership.watch(sessionKey);
  const result = await runner.run(job, {
    signal,
    redactor,
    onProgress: (message) => message && streams.stderr.write(Buffer.from(`shellgate: ${message}\n`)),
    onBytes(stream, bytes) {
      lastByte = bytes.at(-1) ?? lastByte;
      streams[stream].write(bytes);
    },
    onFolder(last) {
      folder = last;
    },
  });
  noteMade?.(changesIn(workspace, result.checkpoint));
  streams.stdout.end();
  const notes = notesOn(result, knownPorts, run).map((note) => `shellgate: ${visible(note)}\n`);
  if (notes.length > 0) streams.stderr.write(Buffer.from([lastByte === NEWLINE ? '' : '\n', ...notes].join('')));
  streams.stderr.end();

  const { outcome, exitCode, stdoutBytes, stderrBytes, durationMs, confined, checkpoint } = result;
  resources.audit.append({
    type: 'outcome',
    ...about,
    status: outcome === 'cancelled' ? 'cancelled' : 'completed',
    result: { outcome, exitCode, stdoutBytes, stderrBytes, truncated: false, durationMs, confined },
    checkpointId: checkpoint?.id,
    ...(checkpoint?.destroyed && { destroyed: checkpoint.destroyed }),
  });
  if (checkpoint) await announceDestruction(resources, about, checkpoint);
  const notStarted = /No such file|ENOENT/.test(result.stderr) ? NOT_FOUND : NOT_STARTED;
  return { exitCode: exitCode ?? (outcome === 'failed_to_start' ? notStarted : STOPPED), folder };
}

function notesOn(
  { hint, checkpoint, ports = [] }: RunResult,
  known: readonly PublishedPort[],
  { howToAsk }: AllowedCommand,
): string[] {
  const notes = ports
    .filter(({ url }) => !known.some((port) => port.url === url))
    .map(({ port, url }) => `Port ${port} in the sandbox is ${url} on this machine.`);
  const advice = hint?.message.replace(/repeat the request with "needs": .*/, () =>
    howToAsk(JSON.stringify(hint.needs)),
  );
  return [...notes, advice, checkpoint && lossNote(checkpoint)].filter((note) => note !== undefined);
}
