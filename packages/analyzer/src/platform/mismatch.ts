import { type Claim, invalid } from '../claims.ts';
import type { CallSite } from '../machine/trace.ts';
import { setOf, show, type Word } from '../words/word.ts';
import { COMMANDS, givenTo } from './foreign.ts';
import { DIFFERING_TOOLS, optionFix } from './gnu-and-bsd.ts';
import { assignmentFix, notationFix, TAKES_PATHS } from './notation.ts';
import { PACKAGE_MANAGERS, packageFix } from './packages.ts';
import { quoted, type ShellFamily, spell } from './tasks.ts';
import { isWrittenForHere } from './written-for-here.ts';

const SHELL_NAMES = { posix: 'a Unix shell', cmd: 'cmd', powershell: 'PowerShell' };
const SYSTEM_NAMES = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };
/** Names that two shells have, so only the other one's switches are a mistake. */
const SHARED = setOf('dir rmdir cd type mkdir');
const CMDLET =
  /^(Get|Set|New|Remove|Add|Start|Stop|Test|Out|Format|Where|ForEach|Sort|Invoke|Convert(To|From))-[A-Z][a-z]+\w*$/;
const NULL_DEVICES = { posix: '/dev/null', cmd: 'nul', powershell: '$null' };
const WORTH_A_LOOK = new Set([
  ...COMMANDS.keys(),
  ...TAKES_PATHS,
  ...PACKAGE_MANAGERS,
  ...DIFFERING_TOOLS,
  'echo',
  'export',
  'set',
]);

/** When a command is written for another platform: the finding, with this platform's way of doing the same. */
export function mismatch(written: string, args: readonly Word[], callSite: CallSite): Claim | undefined {
  const dialect = dialectAt(callSite);
  const isPlain = dialect === 'posix' && !written.includes('-') && !written.startsWith('$');
  const name = isPlain ? written : written.toLowerCase();
  if (
    isPlain
      ? !WORTH_A_LOOK.has(name) || isUsual(name, args)
      : !WORTH_A_LOOK.has(name) && !/=|^\$env:/.test(name) && !CMDLET.test(written)
  )
    return undefined;
  const words = args.map(show);
  const found =
    ofCommand(name, words, dialect, callSite) ??
    ofOtherCmdlet(written, words, dialect, callSite) ??
    ofSystem(name, words, callSite) ??
    ofNotation(written, args, dialect, callSite);
  return found && isWrittenForHere(written, callSite) ? found : undefined;
}

/** PowerShell has `ls` and `dir`, but neither `ls -la` nor `dir /s`. */
export function cmdletMismatch(
  written: string,
  args: readonly Word[],
  hasFaults: boolean,
  callSite: CallSite,
): Claim | undefined {
  const name = written.toLowerCase();
  if (!WORTH_A_LOOK.has(name)) return undefined;
  const words = args.map(show);
  const { from, meaning } = COMMANDS.get(name) ?? {};
  const given = from && givenTo(words, from);
  const isForeign =
    from === 'cmd'
      ? given?.has(/^/)
      : from === 'posix' && ((hasFaults && given?.has(/^(--|-\w{1,4}$)/)) || words[0] === 'aux');
  const task = isForeign && given ? meaning?.(given) : undefined;
  const found =
    task && from
      ? foreign(from, 'powershell', spell(task, 'powershell'))
      : ofNotation(name, args, 'powershell', callSite);
  return found && isWrittenForHere(written, callSite) ? found : undefined;
}

/** A redirection to another shell's name for "nowhere" makes a file, or fails. */
export function redirectMismatch(target: string, callSite: CallSite): Claim | undefined {
  const dialect = dialectAt(callSite);
  const isForeign =
    target === '/dev/null'
      ? dialect !== 'posix' && callSite.trace.context.os === 'win32'
      : dialect === 'posix' && /^(nul|\$null)$/i.test(target);
  if (!isForeign || callSite.depth > 0 || callSite.suspected) return undefined;
  const fix = callSite.trace.command.replace(/(?<=> ?)(\/dev\/null|nul|\$null)\b/gi, () => NULL_DEVICES[dialect]);
  return invalid('platform', `redirects to ${target}, which ${SHELL_NAMES[dialect]} does not have`, fix);
}

function dialectAt({ language }: CallSite): ShellFamily {
  return language === 'cmd' || language === 'powershell' ? language : 'posix';
}

/** The quick way out for `ls`, `cat` and the like in a Unix shell. */
function isUsual(name: string, args: readonly Word[]): boolean {
  const isOwn = name === 'echo' || name === 'export' || (name === 'cd' && args.length === 1);
  if (!isOwn && COMMANDS.get(name)?.from !== 'posix') return false;
  return !args.some(({ text, source = text }) => /[\\%:]/.test(source));
}

function ofCommand(
  name: string,
  words: readonly string[],
  dialect: ShellFamily,
  callSite: CallSite,
): Claim | undefined {
  const { context, facts } = callSite.trace;
  const { from, meaning } = COMMANDS.get(name) ?? {};
  if (!from || from === dialect || (from === 'posix' && context.os !== 'win32')) return undefined;
  const given = givenTo(words, from);
  const isProgram = /^(xcopy|robocopy|findstr|tasklist|taskkill|ipconfig|systeminfo)$/.test(name);
  if (
    (isProgram && context.os === 'win32') ||
    (name === 'ipconfig' && context.os === 'darwin' && given.operands.length > 0)
  )
    return undefined;
  if (SHARED.has(name)) {
    // In Git Bash `/d` is a drive, and in any shell `type` may be asked about a program.
    const isSwitch = given.has(/^/) && (name === 'dir' || given.operands.length > 0);
    const isMissing = name === 'dir' && context.os === 'darwin' && !facts.isInstalled(name);
    if (!(name === 'type' ? /\.(txt|md|json|log)$/.test(words[0] ?? '') : isSwitch || isMissing)) return undefined;
  } else if (name !== 'find' && facts.isInstalled(name)) return undefined;
  const task = meaning?.(given);
  const own = dialect === 'powershell' && context.os !== 'win32' ? 'posix' : dialect;
  return task && foreign(from, dialect, spell(task, own));
}

/** A cmdlet with no counterpart here can still be handed to PowerShell. */
function ofOtherCmdlet(
  name: string,
  words: readonly string[],
  dialect: ShellFamily,
  { trace }: CallSite,
): Claim | undefined {
  if (dialect === 'powershell' || !CMDLET.test(name) || trace.facts.isInstalled(name)) return undefined;
  const command = [name, ...words.map((word) => quoted(word, 'powershell'))].join(' ');
  return foreign(
    'powershell',
    dialect,
    `${trace.context.os === 'win32' ? 'powershell' : 'pwsh'} -Command ${quoted(command, dialect)}`,
  );
}

function ofSystem(name: string, words: readonly string[], { trace: { context, facts } }: CallSite): Claim | undefined {
  const system = context.distribution ?? SYSTEM_NAMES[context.os];
  if (PACKAGE_MANAGERS.includes(name)) {
    const fix = packageFix(name, words, context);
    return fix === undefined || facts.isInstalled(name)
      ? undefined
      : invalid('platform', `is not a package manager of ${system}`, fix);
  }
  const fix = optionFix(name, words, context.os);
  // Whoever has GNU's tools on a Mac may have put them first on the PATH.
  if (fix === undefined || (context.os === 'darwin' && facts.isInstalled(`g${name}`))) return undefined;
  return invalid(
    'platform',
    `is given ${context.os === 'darwin' ? 'GNU' : 'BSD'} options, which it does not have on ${system}`,
    fix,
  );
}

function ofNotation(name: string, args: readonly Word[], dialect: ShellFamily, { trace }: CallSite): Claim | undefined {
  const fix =
    name === 'echo' || TAKES_PATHS.has(name)
      ? notationFix(name, args, dialect, trace.context.os)
      : assignmentFix(name, args.map(show), dialect);
  return fix === undefined
    ? undefined
    : invalid('platform', `is written with variables or separators that ${SHELL_NAMES[dialect]} does not read so`, fix);
}

function foreign(from: ShellFamily, dialect: ShellFamily, fix: string): Claim {
  return invalid('platform', `is written for ${SHELL_NAMES[from]}, and this is ${SHELL_NAMES[dialect]}`, fix);
}
