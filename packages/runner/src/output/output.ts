import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { OutputChunk, RunResult } from '@shellgate/protocol';
import type { RunnerHost } from '../host.ts';
import { Capture } from './capture.ts';

/** How long to go on reading after a command has ended, when something that it started still holds its output. */
const STRAGGLER_MS = 100;

export type CapturedOutput = Pick<RunResult, 'stdout' | 'stderr' | 'stdoutBytes' | 'stderrBytes' | 'truncated'>;

/** Both streams of a run, which share one limit. */
export class RunOutput {
  readonly stdout: Capture;
  readonly stderr: Capture;
  readonly #limit: number;

  constructor(
    { settings, redactor }: Pick<RunnerHost, 'settings' | 'redactor'>,
    onOutput?: (chunk: OutputChunk) => void,
  ) {
    this.#limit = settings.outputLimitBytes;
    this.stdout = new Capture(this.#limit, redactor, (text) => onOutput?.({ stream: 'stdout', text }));
    this.stderr = new Capture(this.#limit, redactor, (text) => onOutput?.({ stream: 'stderr', text }));
  }

  async drain(closed: Promise<unknown>): Promise<void> {
    await Promise.race([closed, delay(STRAGGLER_MS, undefined, { ref: false }).then(() => nextTurn())]);
  }

  end(): CapturedOutput {
    const { stdout, stderr } = this;
    stdout.end();
    stderr.end();
    const share = (other: Capture) => this.#limit - Math.min(other.size, this.#limit >> 1);
    return {
      stdout: stdout.text(share(stderr)),
      stderr: stderr.text(share(stdout)),
      stdoutBytes: stdout.bytes,
      stderrBytes: stderr.bytes,
      truncated: stdout.size + stderr.size > this.#limit,
    };
  }
}
