import type { Context } from '@shellgate/protocol';

/** Each manager's words for install, remove, search, refresh and upgrade. */
const VERBS: Readonly<Record<string, readonly string[]>> = {
  apt: ['install', 'remove', 'search', 'update', 'upgrade'],
  dnf: ['install', 'remove', 'search', 'check-update', 'upgrade'],
  zypper: ['install', 'remove', 'search', 'refresh', 'update'],
  apk: ['add', 'del', 'search', 'update', 'upgrade'],
  pacman: ['-S', '-R', '-Ss', '-Sy', '-Syu'],
  brew: ['install', 'uninstall', 'search', 'update', 'upgrade'],
  winget: ['install', 'uninstall', 'search', 'source update', 'upgrade'],
};
const ACTIONS = [
  /^(install|add|-S)$/,
  /^(remove|uninstall|purge|del|-R\w*)$/,
  /^(search|show|info|list|-Ss)$/,
  /^(update|refresh|-Sy)$/,
  /^(upgrade|-Syu)$/,
];
const KIN: Readonly<Record<string, string>> = { 'apt-get': 'apt', yum: 'dnf', choco: 'winget', scoop: 'winget' };
const BY_DISTRIBUTION: readonly (readonly [RegExp, string])[] = [
  [/ubuntu|debian|mint|pop|kali|raspbian/i, 'apt'],
  [/fedora|rhel|red hat|centos|rocky|alma|amazon|oracle/i, 'dnf'],
  [/suse/i, 'zypper'],
  [/alpine/i, 'apk'],
  [/arch|manjaro/i, 'pacman'],
];

export const PACKAGE_MANAGERS: readonly string[] = [...Object.keys(VERBS), ...Object.keys(KIN)];

/** The same request to this system's own package manager, when `name` is another system's. */
export function packageFix(
  name: string,
  words: readonly string[],
  { os, distribution = '' }: Context,
): string | undefined {
  const given = KIN[name] ?? name;
  const onLinux = BY_DISTRIBUTION.find(([pattern]) => pattern.test(distribution))?.[1];
  // Homebrew runs on Linux too, and any Linux manager may be right for an unknown distribution.
  if (os === 'linux' && given !== 'winget' && (given === 'brew' || onLinux === undefined)) return undefined;
  const own = os === 'win32' ? 'winget' : os === 'darwin' ? 'brew' : (onLinux ?? 'apt');
  const at = words.findIndex((word) => ACTIONS.some((action) => action.test(word)));
  const verb = VERBS[own]?.[ACTIONS.findIndex((action) => action.test(words[at] ?? ''))];
  if (given === own) return undefined;
  return [
    own,
    verb ?? '--help',
    ...(verb ? words.slice(at + 1).filter((word) => /^\w[\w.+@-]*$/.test(word)) : []),
  ].join(' ');
}
