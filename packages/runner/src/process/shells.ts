import type { Command, Shell } from '@shellgate/protocol';
import type { ProcessVariables } from '../host.ts';
import type { Argv } from './launch.ts';

const LINUX_ARGUMENT_BYTES = 128 * 1024;
/** In characters, of up to four bytes each. */
const MAX_ARGUMENT_LENGTH = 30_000;
const PIECE = new RegExp(`.{1,${MAX_ARGUMENT_LENGTH}}`, 'gsu');

/** Each without profiles, which would run code that nobody judged. */
const SHELLS: Readonly<Record<Shell, Argv>> = {
  bash: ['bash', '--noprofile', '--norc', '-c'],
  sh: ['sh', '-c'],
  zsh: ['zsh', '-f', '-c'],
  powershell: ['pwsh', '-NoProfile', '-NonInteractive', '-Command'],
  cmd: ['cmd', '/d', '/s', '/c'],
};

export interface ShellInvocation {
  readonly argv: Argv;
  /** Variables that carry the command to the shell, which drops them first thing. */
  readonly env?: ProcessVariables;
}

/** Where a shell writes its jobs, folder and exported variables as it exits, each ended by a NUL. */
export interface StateSaving {
  readonly file: string;
  readonly withVariables: boolean;
}

export function invocationOf(command: Command, shell: Shell, saving?: StateSaving, prelude = ''): ShellInvocation {
  if (typeof command !== 'string') {
    if (process.platform === 'linux' && command.some((word) => Buffer.byteLength(word) >= LINUX_ARGUMENT_BYTES))
      throw new Error('Linux takes no argument of 128 KiB or more. Pass the text as `stdin`, or in a file.');
    return { argv: [command[0] ?? '', ...command.slice(1)] };
  }
  if (shell === 'cmd') return { argv: [...SHELLS.cmd, `"${command}"`] };
  if (shell === 'powershell')
    return { argv: [...SHELLS.powershell, saving ? savingPowerShell(command, saving.file) : command] };
  // On the command's first line, so that the shell's messages keep their line numbers.
  if (saving) return throughVariables(`trap ${quoted(savingState(saving))} EXIT; ${prelude} ${command}`, shell);
  return command.length > MAX_ARGUMENT_LENGTH
    ? throughVariables(command, shell)
    : { argv: [...SHELLS[shell], command] };
}

export function assertPassable(env: ProcessVariables): void {
  const isTooLong = (name: string) => Buffer.byteLength(`${name}=${env[name]}`) >= LINUX_ARGUMENT_BYTES;
  const name = process.platform === 'linux' && Object.keys(env).find(isTooLong);
  if (name) throw new Error(`Linux takes no variable of 128 KiB or more. Pass ${name} as \`stdin\`, or in a file.`);
}

/** Fits a script of any length, and keeps it out of `ps`, where `pkill -f` would find the shell itself. */
function throughVariables(script: string, shell: Shell): ShellInvocation {
  const pieces = script.match(PIECE) ?? [];
  const env = Object.fromEntries(pieces.map((piece, index) => [`SHELLGATE_COMMAND_${index}`, piece]));
  const names = Object.keys(env);
  return { argv: [...SHELLS[shell], `eval "unset ${names.join(' ')}; $${names.join('$')}"`], env };
}

function savingState({ file, withVariables }: StateSaving): string {
  const variables = withVariables ? '/usr/bin/env -0;' : '';
  return `{ { command jobs -p; printf '\\0%s\\0' "$PWD"; ${variables} } >> ${quoted(file)} || :; } 2>&-`;
}

function savingPowerShell(command: string, file: string): string {
  // PowerShell puts its own folder first on PATH, which is no change of the command's.
  const tidy = `$env:PATH = $env:PATH -replace ('^' + [regex]::Escape($PSHOME + [IO.Path]::PathSeparator))`;
  const entries = '@("", $PWD.Path) + (Get-ChildItem env: | ForEach-Object { $_.Name + "=" + $_.Value })';
  const save = `[IO.File]::WriteAllText('${file.replaceAll("'", "''")}', (${entries} -join [char]0) + [char]0)`;
  return `try { ${command}\nif (-not $?) { exit 1 } } finally { ${tidy}; ${save} }`;
}

export function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
