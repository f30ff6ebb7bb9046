import type { Access } from '../access/access.ts';
import { mayPlant, SETTINGS } from '../access/protection.ts';
import { DEPENDENCY_NAMES } from '../guard/places.ts';
import { entryAt, foldersBetween, isWithinAny, outermost } from '../paths.ts';

/** Seatbelt starts from a readable machine, so the places that hold people's files are closed first. */
const PRIVATE_PLACES = ['/Users', '/Volumes', '/private/tmp', '/private/var/root'];
const DEVICES = ['/dev/stdout', '/dev/stderr', '/dev/null', '/dev/fd', '/dev/dtracehelper'];
const NAME_RESOLVER = '/private/var/run/mDNSResponder';

export interface ProfileOptions {
  /** Closed although they may lie elsewhere: the home folder, and the gate's own. */
  readonly closed: readonly string[];
  /** Files and folders of the runner's that this command uses. */
  readonly own: readonly string[];
  /** Ports of the loopback, which is the host's, that the command may neither call nor take. */
  readonly closedPorts: readonly number[];
  readonly hasProxy: boolean;
}

/** The same access that bubblewrap gets, in Seatbelt's language. Of the rules that match, the last one counts. */
export function seatbeltRules(access: Access, options: ProfileOptions): string {
  return [...networkRules(access, options), ...fileRules(access, options)].join('\n');
}

function networkRules({ plan, readable, hidden }: Access, { own, closedPorts, hasProxy }: ProfileOptions): string[] {
  const isOnline = plan.network.kind === 'host';
  const granted = readable.filter((path) => entryAt(path)?.isSocket() && !hidden.some((one) => one.path === path));
  const sockets = [...own, ...granted, ...(isOnline ? [NAME_RESOLVER] : [])].map(subpath);
  return [
    // Never `network*`: it would open every daemon's socket as well.
    ...rule('allow network-bind network-inbound', ['(local ip "localhost:*")']),
    ...rule('allow network-outbound', [`(remote ip "${isOnline ? '*' : 'localhost'}:*")`]),
    ...rule(
      'deny network-outbound',
      closedPorts.map((port) => `(remote ip "localhost:${port}")`),
    ),
    ...rule(
      'deny network-bind',
      closedPorts.map((port) => `(local ip "localhost:${port}")`),
    ),
    '(allow system-socket (socket-domain AF_UNIX))',
    ...rule(
      'allow network-bind',
      own.map((path) => `(local unix-socket ${subpath(path)})`),
    ),
    ...rule(
      'allow network-outbound',
      sockets.map((filter) => `(remote unix-socket ${filter})`),
    ),
    // Go checks certificates through it. It also fetches addresses that a certificate names, so not when offline.
    ...(isOnline || hasProxy ? ['(allow mach-lookup (global-name "com.apple.trustd.agent"))'] : []),
  ];
}

function fileRules(access: Access, { closed, own }: ProfileOptions): string[] {
  const writable = outermost([...access.writable, access.cache, ...own]);
  const hidden = access.hidden.map(({ path }) => path).filter((path) => !path.endsWith('/info/exclude'));
  const locked = [...access.locks.map(({ path }) => path), ...hidden];
  const above = locked.flatMap((path) => foldersBetween('/', path)).filter((folder) => isWithinAny(folder, writable));
  return [
    '(allow file-read*)',
    ...rule('deny file-read*', [...PRIVATE_PLACES, ...closed].map(subpath)),
    ...rule('allow file-read*', [...access.readable, ...access.links.keys(), ...writable].map(subpath)),
    ...rule('deny file-read*', hidden.map(subpath)),
    '(allow file-read-metadata (vnode-type DIRECTORY))',
    ...rule('allow file-write*', [...writable, ...DEVICES].map(subpath)),
    ...rule('deny file-write*', [...locked.map(subpath), ...plantedPlaces(access)]),
    // To rename a folder from or to a place above a protected path would go round the rule on it.
    ...rule('deny file-write-unlink file-write-create', mayPlant(access.plan) ? above.map(literal) : []),
    ...rule('allow file-read* file-write*', [access.cache, ...own].map(subpath)),
  ];
}

/** Seatbelt cannot look at what is written, so unseen code makes no repositories, and no settings in subfolders. */
function plantedPlaces({ plan }: Access): string[] {
  if (!plan.unseenCode) return [];
  const below = (pattern: string, spared: readonly string[]) =>
    `(require-all ${subpath(plan.workspace)} (regex ${quoted(pattern)}) ${spared.map((one) => `(require-not ${one})`).join(' ')})`;
  // The locks speak for those at the top.
  const atTop = (name: string) => subpath(`${plan.workspace}/${name}`);
  const names = SETTINGS.map((name) => name.replaceAll('.', '\\.')).join('|');
  return [
    below(`/(${names})(/|$)`, [`(regex ${quoted(`/(${DEPENDENCY_NAMES})/`)})`, ...SETTINGS.map(atTop)]),
    below('/\\.git(/(hooks(/.*)?|config|commondir))?$', entryAt(`${plan.workspace}/.git`) ? [atTop('.git')] : []),
  ];
}

/** A rule without a filter would apply to everything. */
function rule(action: string, filters: readonly string[]): string[] {
  return filters.length === 0 ? [] : [`(${action}\n  ${[...new Set(filters)].join('\n  ')})`];
}

const subpath = (path: string) => `(subpath ${quoted(path)})`;
const literal = (path: string) => `(literal ${quoted(path)})`;

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
