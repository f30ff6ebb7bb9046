import type { Context } from '@shellgate/protocol';
import { isSecretName } from '@shellgate/text';
import { windowsFolder } from './windows-variables.ts';
import { ANY, outsideText, setOf, TOKEN, type Word } from './word.ts';

export { isSecretName };

const PLAIN_VALUES = setOf(`$ ? # - RANDOM SRANDOM SECONDS LINENO UID EUID PPID BASHPID EPOCHSECONDS USER LOGNAME
  USERNAME HOSTNAME OSTYPE PIPESTATUS pipestatus COLUMNS LINES SHLVL`);

/** What can be assumed of a variable that the command did not set. */
export function inheritedValue(name: string, { home, os }: Context): Word {
  if (name === 'HOME') return { text: outsideText(home) };
  // Stands for the folders that are on it, all of which hold installed programs.
  if (name === 'PATH') return { text: '/usr/bin' };
  // Only macOS always sets it. Elsewhere `$TMPDIR/*` may well be `/*`.
  if (name === 'TMPDIR' && os === 'darwin') return { text: '/tmp/' };
  const folder = os === 'win32' ? windowsFolder(name, home) : undefined;
  if (folder !== undefined) return { text: outsideText(folder) };
  if (name === '!') return { text: TOKEN, source: '$!', isJob: true };
  if (PLAIN_VALUES.has(name)) return { text: TOKEN, source: `$${name}` };
  return {
    text: ANY,
    source: `$${name}`,
    isInherited: true,
    taint: isSecretName(name) ? { secret: `$${name}` } : undefined,
  };
}
