import type { Command, Shell } from '@shellgate/protocol';
import type { Argv } from './launch.ts';

/** Linux refuses a single argument of 128 KiB or more. */
const MAX_ARGUMENT_LENGTH = 30_000;

/** Each without profiles, which would run code that nobody judged. */
const SHELLS: Readonly<Record<Shell, Argv>> = {
  bash: ['bash', '--noprofile', '--norc', '-c'],
  sh: ['sh', '-c'],
  zsh: ['zsh', '-f', '-c'],
  powershell: ['pwsh', '-NoProfile', '-NonInteractive', '-Command'],
  cmd: ['cmd', '/d', '/s', '/c'],
};

/** With `stateFile`, the shell writes its folder and exported variables there as it exits, each ended by a NUL. */
export function argvFor(command: Command, shell: Shell, stateFile?: string): Argv {
  if (typeof command !== 'string') return [command[0] ?? '', ...command.slice(1)];
  if (shell === 'cmd') return [...SHELLS.cmd, `"${command}"`];
  if (shell === 'powershell') return [...SHELLS.powershell, stateFile ? savingPowerShell(command, stateFile) : command];
  // On the command's first line, so that the shell's messages keep their line numbers.
  const script = stateFile ? `trap ${quoted(savingState(stateFile))} EXIT; ${command}` : command;
  return [...SHELLS[shell], ...inPieces(script, shell)];
}

function savingState(file: string): string {
  return `{ { printf '%s\\0' "$PWD"; /usr/bin/env -0; } >| ${quoted(file)} || :; } 2>/dev/null`;
}

function savingPowerShell(command: string, file: string): string {
  const entries = '@($PWD.Path) + (Get-ChildItem env: | ForEach-Object { $_.Name + "=" + $_.Value })';
  const save = `[IO.File]::WriteAllText('${file.replaceAll("'", "''")}', (${entries} -join [char]0) + [char]0)`;
  return `try { ${command}\nif (-not $?) { exit 1 } } finally { ${save} }`;
}

function inPieces(script: string, shell: Shell): string[] {
  if (script.length <= MAX_ARGUMENT_LENGTH) return [script];
  const pieces = script.match(new RegExp(`.{1,${MAX_ARGUMENT_LENGTH}}`, 'gsu')) ?? [];
  return [`eval "set --; ${pieces.map((_, index) => `\${${index + 1}}`).join('')}"`, shell, ...pieces];
}

export function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
