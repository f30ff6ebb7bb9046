import { GateError, VERSION } from '@shellgate/protocol/plain';
import { visible } from '@shellgate/text';
import { Command, CommanderError } from 'commander';
import { COMMANDS } from './commands.ts';

const USAGE_ERROR = 2;

export async function runProgram(): Promise<void> {
  const { argv } = process;
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error) => {
    if (error.code !== 'EPIPE') throw error;
  });
  const program = new Command('shellgate')
    .description('A gate between AI agents and the shell')
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride();
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (argv.includes(name)) (await load()).define(command);
  }
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof GateError) console.error(`shellgate: ${visible(error.message)}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : USAGE_ERROR;
  }
}
