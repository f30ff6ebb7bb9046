import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { workspaceFault } from '@shellgate/analyzer';
import { loadSettings } from '@shellgate/gate';
import { findRepository, Resources, redactedEvaluation } from '@shellgate/gate/internal';
import { type Colour, describedSystem, EvaluateRequest, parseInput } from '@shellgate/protocol';
import type { Command } from 'commander';
import { gateOptions, type SettingsFlags, withSettingsFlags } from '../settings-options.ts';
import { describeVerdict, explain } from '../verdict-text.ts';

interface CheckCommandFlags extends SettingsFlags {
  readonly intent?: string;
  readonly os?: string;
  readonly shell?: string;
  readonly cwd?: string;
  readonly caller?: string;
  readonly contained?: boolean;
  readonly json?: boolean;
  readonly explain?: boolean;
}

const EXIT_CODES: Readonly<Record<Colour, number>> = { GREEN: 0, YELLOW: 3, RED: 4 };

export function define(command: Command): void {
  withSettingsFlags(command)
    .argument('<command>', 'the command, quoted as one argument, or - to read it from stdin')
    .option('--intent <text>', 'what the command is for')
    .option('--os <os>', `linux, darwin, win32, or a description such as "Windows 10" (default: this machine's)`)
    .option('--shell <shell>', "bash, sh, zsh, powershell or cmd (default: that system's)")
    .option('--cwd <dir>', 'where it would run (default: here)')
    .option('--caller <name>', 'who asks, for rules that name a caller')
    .option('--contained', 'judge as /execute would with a working sandbox')
    .option('--json', 'print the verdict as JSON')
    .option('--explain', 'show each part, its effects and the rule that decided')
    .addHelpText('after', '\nExits with 0 for GREEN, 3 for YELLOW, 4 for RED and 2 for bad input. Nothing is run.')
    .action(check);
}

async function check(given: string, flags: CheckCommandFlags): Promise<void> {
  const configured = loadSettings(gateOptions(flags));
  const here = flags.cwd === undefined ? process.cwd() : resolve(flags.cwd);
  const workspaces = configured.workspaces.length > 0 ? configured.workspaces : projectAt(here, configured.home);
  const settings = { ...configured, workspaces, watch: undefined };
  const isForThisMachine =
    describedSystem(flags.os ?? (flags.shell === 'cmd' ? 'win32' : process.platform))?.os === process.platform;
  const cwd = isForThisMachine ? (flags.cwd === undefined && flags.workspace ? undefined : here) : flags.cwd;
  const request = parseInput(EvaluateRequest, {
    command: given === '-' ? await text(process.stdin) : given,
    intent: flags.intent,
    context: { os: flags.os, shell: flags.shell, cwd, home: isForThisMachine ? homedir() : undefined },
  });

  const resources = new Resources(settings);
  resources.events.on('warning', (message) => console.error(message));
  const evaluation = await resources
    .judging()
    .evaluator.evaluate(request, { caller: flags.caller, containment: flags.contained ? 'contained' : 'delegated' })
    .finally(() => resources.close());
  const shown = redactedEvaluation(evaluation);
  const { verdict } = shown;
  if (flags.json) console.log(JSON.stringify(verdict));
  else console.log([describeVerdict(verdict), ...(flags.explain ? ['', explain(shown)] : [])].join('\n'));
  process.exitCode = EXIT_CODES[verdict.verdict];
}

/** With no workspace configured: the repository that holds the folder, or else the folder itself. */
function projectAt(folder: string, stateFolder: string): string[] {
  const candidates = [findRepository(folder) ?? folder, folder];
  return candidates.filter((candidate) => !workspaceFault(candidate, { home: homedir(), stateFolder })).slice(0, 1);
}
