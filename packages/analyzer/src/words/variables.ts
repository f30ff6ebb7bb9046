import type { Context } from '@shellgate/protocol';
import { windowsFolder } from './windows-variables.ts';
import { ANY, outsideText, setOf, TOKEN, type Word } from './word.ts';

const SECRET_WORD =
  /(^|_)(API_?KEY|KEY|TOKEN|SECRET|SECRETS|PASSWORD|PASSWD|PASS|PASSPHRASE|CREDENTIALS?|AUTH|PAT|DSN|COOKIE|MNEMONIC)(_|$)|(PASSWORD|SSHPASS|(MYSQL|DB)_PWD|CONNECTION_STRING)$|(^|_)(DATABASE|DB|REDIS|MONGO(DB)?|POSTGRES|MYSQL|WEBHOOK)_UR[LI]$/;
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|NAME|ID|SOCK|TYPE|MODE|COUNT|LIMIT|LENGTH|ENABLED)$|(^|_)(PUBLIC|MAX|CACHE|SORT)_/;
const PLAIN_VALUES = setOf(`$ ? # - RANDOM SRANDOM SECONDS LINENO UID EUID PPID BASHPID EPOCHSECONDS USER LOGNAME
  USERNAME HOSTNAME OSTYPE PIPESTATUS pipestatus COLUMNS LINES SHLVL`);

export function isSecretName(name: string): boolean {
  const upper = name.toUpperCase();
  return SECRET_WORD.test(upper) && !ABOUT_A_SECRET.test(upper);
}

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
  return { text: ANY, source: `$${name}`, taint: isSecretName(name) ? { secret: `$${name}` } : undefined };
}
