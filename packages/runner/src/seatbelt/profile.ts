import type { MacOSSandboxParams } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import type { Access } from '../access/access.ts';
import type { Confinement } from '../confinement/plan.ts';
import { entryAt, outermost } from '../paths.ts';

/** Seatbelt starts from a readable machine, so the places that hold people's files are closed first. */
const PRIVATE_PLACES = ['/Users', '/Volumes', '/private/tmp', '/private/var/root'];
const DEVICES = ['/dev/stdout', '/dev/stderr', '/dev/null', '/dev/fd'];

export interface Surroundings {
  /** Closed although they may lie elsewhere: the home folder, and the gate's own. */
  readonly closed: readonly string[];
  /** Files and folders of the runner's that this command uses. */
  readonly own: readonly string[];
}

/** The same access that bubblewrap gets, in the runtime's terms. */
export function seatbeltRules(
  plan: Confinement,
  access: Access,
  { closed, own }: Surroundings,
): Omit<MacOSSandboxParams, 'command'> {
  const writable = outermost([...access.writable, access.cache, ...own]);
  const hidden = access.hidden.map(({ path }) => path);
  const hiddenSecrets = hidden.filter((path) => !closed.includes(path) && !path.endsWith('/info/exclude'));
  const locked = [...access.locks.map(({ path }) => path), ...hiddenSecrets];
  const readable = [...access.readable, ...access.links.keys(), ...writable];
  const pattern = [...closed, ...readable, ...locked].find((path) => /[*?[\]]/.test(path));
  if (pattern) throw new Error(`Seatbelt would take ${pattern} for a pattern.`);
  return {
    readConfig: { denyOnly: [...PRIVATE_PLACES, ...closed, ...hiddenSecrets], allowWithinDeny: readable },
    writeConfig: { allowOnly: [...writable, ...DEVICES], denyWithinAllow: locked },
    needsNetworkRestriction: plan.network.kind === 'session',
    allowLocalBinding: true,
    allowUnixSockets: [
      ...own,
      ...access.readable.filter((path) => entryAt(path)?.isSocket() && !hidden.includes(path)),
    ],
    allowGitConfig: plan.git === 'config',
    binShell: 'sh',
  };
}
