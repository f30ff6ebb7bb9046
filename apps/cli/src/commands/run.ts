import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fieldsOf, runHere } from '@shellgate/hooks';
import { invalidInput, MAX_STDIN_BYTES } from '@shellgate/protocol/plain';
import { visible } from '@shellgate/text';
import type { Command } from 'commander';

interface RunCommandFlags {
  readonly intent?: string;
  readonly needs?: string;
}

const REFUSED = { YELLOW: 3, RED: 4 };
const SOCKET_PATIENCE_MS = 100;

export function define(command: Command): void {
  command
    .argument('<command...>', 'a program and its arguments, or one quoted line for the shell')
    .option('--intent <text>', 'what the command is for')
    .option('--needs <json>', 'what it needs beyond its effects, as a hint gives it')
    .passThroughOptions()
    .addHelpText(
      'after',
      "\nExits with the command's own code. If it is not run: 3 for YELLOW, 4 for RED, 2 for bad input.",
    )
    .action(run);
}

async function run(words: string[], { intent, needs }: RunCommandFlags): Promise<void> {
  const command = words.length === 1 ? words.join() : words;
  const request = { command, intent, needs: needs && fieldsOf(needs, '--needs'), stdin: await readStdin() };
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(signal, () => stop.abort(signal));
  process.stdout.once('error', () => stop.abort('SIGPIPE'));
  const outcome = await runHere(request, {
    stdout: (bytes) => process.stdout.write(bytes),
    stderr: (bytes) => process.stderr.write(bytes),
    signal: stop.signal,
  });
  if ('reason' in outcome) {
    console.error(`shellgate: ${outcome.colour}. ${visible(outcome.reason)}`);
    process.exitCode = REFUSED[outcome.colour];
  } else {
    const signal: NodeJS.Signals | undefined = stop.signal.reason;
    process.exitCode = signal ? 128 + constants.signals[signal] : outcome.exitCode;
  }
}

/** Input is judged with the command, so it is read first. A program that starts us often leaves a socket open unused. */
async function readStdin(): Promise<string | undefined> {
  const { stdin } = process;
  if (stdin.isTTY) return undefined;
  if (fstatSync(0).isSocket() && !(await Promise.race([once(stdin, 'readable'), sleep(SOCKET_PATIENCE_MS)]))) {
    stdin.destroy();
    return undefined;
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_STDIN_BYTES) throw invalidInput('stdin', `is over ${MAX_STDIN_BYTES} bytes. Name a file instead`);
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes)) throw invalidInput('stdin', 'is not UTF-8 text. Name a file instead');
  return bytes.toString() || undefined;
}
