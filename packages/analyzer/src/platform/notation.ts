import type { Os } from '@shellgate/protocol';
import { setOf, show, type Word } from '../words/word.ts';
import { quoted, type ShellFamily, withSeparators } from './tasks.ts';

/** The commands whose operands are plain text or paths, so that another shell's notation in them is a mistake. */
export const TAKES_PATHS = setOf('cd ls cat cp mv rm mkdir type del copy move rd rmdir md dir');

const VARIABLES: Readonly<Record<ShellFamily, RegExp>> = {
  posix: /^"?\$\{?([A-Z][A-Z_]+)\b\}?/,
  cmd: /^"?%([A-Z][A-Za-z_]{2,})%/,
  powershell: /^"?\$env:(\w+)/i,
};
const WINDOWS_PATH = /^(\.{1,2}|[A-Za-z]:|[\w-][\w.-]*)(\\\w[\w.*-]*)+\\?$/;

/** The command with this shell's variables and separators, when it is written with another's. */
export function notationFix(name: string, args: readonly Word[], dialect: ShellFamily, os: Os): string | undefined {
  const sources = args.map((word) => word.source ?? show(word));
  const fixed = sources.map(
    (source) =>
      withOwnVariable(source, dialect) ?? (name === 'echo' ? source : withOwnSeparators(name, source, dialect, os)),
  );
  return fixed.some((word, index) => word !== sources[index]) ? [name, ...fixed].join(' ') : undefined;
}

/** Another shell's way of setting a variable, as this one writes it. */
export function assignmentFix(name: string, words: readonly string[], dialect: ShellFamily): string | undefined {
  const isOwn = dialect === 'posix' ? name !== 'set' && !name.startsWith('$env:') : dialect === 'cmd' && name === 'set';
  if (isOwn) return undefined;
  const isKeyword = name === 'export' || name === 'set';
  const [assignment = '', ...command] = isKeyword
    ? words
    : words[0] === '='
      ? [`${name}=${words[1] ?? ''}`]
      : [name, ...words];
  const [, variable, value = ''] = /^(?:\$env:)?([A-Za-z_]\w*)=['"]?(.*?)['"]?$/is.exec(assignment) ?? [];
  if (variable === undefined) return undefined;
  if (dialect === 'posix') return command.length > 0 ? undefined : `export ${variable}=${quoted(value, dialect)}`;
  const then = isKeyword ? '' : command.join(' ');
  if (dialect === 'cmd') return `set "${variable}=${value}"${then && ` && ${then}`}`;
  return `$env:${variable} = '${value.replaceAll("'", "''")}'${then && `; ${then}`}`;
}

function withOwnVariable(source: string, dialect: ShellFamily): string | undefined {
  // `$NAME` is one of PowerShell's own variables.
  const foreign = Object.entries(VARIABLES).filter(
    ([from]) => from !== dialect && !(from === 'posix' && dialect === 'powershell'),
  );
  const pattern = foreign.find(([, each]) => each.test(source))?.[1];
  if (!pattern) return undefined;
  const fixed = source.replace(pattern, (written, given: string) => {
    const name = /^(home|userprofile)$/i.test(given) ? (dialect === 'posix' ? 'HOME' : 'USERPROFILE') : given;
    const reference = { posix: `$${name.toUpperCase()}`, cmd: `%${name}%`, powershell: `$env:${name}` }[dialect];
    return (written.startsWith('"') ? '"' : '') + reference;
  });
  return withSeparators(fixed, dialect);
}

function withOwnSeparators(name: string, source: string, dialect: ShellFamily, os: Os): string {
  if (dialect === 'posix' && WINDOWS_PATH.test(source))
    return withSeparators(os === 'win32' ? source : source.replace(/^\w:/, ''), dialect);
  // cmd's own commands take `/b` in `a/b` for a switch.
  const isMisread = dialect === 'cmd' && name !== 'cd' && /^[\w.~-]+\/[\w.*-]{2}[\w./*-]*$/.test(source);
  return isMisread ? withSeparators(source, dialect) : source;
}
