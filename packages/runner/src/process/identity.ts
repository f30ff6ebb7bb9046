import { userInfo } from 'node:os';
import { attempt, invalidInput } from '@shellgate/protocol/plain';
import { execaSync } from 'execa';
import type { RunnerHost } from '../host.ts';
import { entryAt, foldersBetween, realPath } from '../paths.ts';

/** Who a command runs as. */
export interface Identity {
  readonly name: string;
  readonly uid: number;
  readonly gid: number;
  readonly home: string;
  /** Set when this is not the service's own user. */
  readonly switchTo?: { readonly uid: number; readonly gid: number };
}

/** Root runs commands as the configured user, or else as the workspace's owner: confined root could not write there. */
export function identityChooser({ settings, home }: RunnerHost): (workspace: string) => Identity {
  const own: Identity = {
    name: attempt(() => userInfo().username) ?? 'user',
    uid: process.getuid?.() ?? -1,
    gid: process.getgid?.() ?? -1,
    home,
  };
  if (settings.user !== undefined) {
    const configured = configuredUser(settings.user, own);
    return () => configured;
  }
  const owners = new Map<number, Identity>();
  return (workspace) => {
    const { uid, gid } = (own.uid === 0 && entryAt(workspace)) || own;
    if (uid === own.uid) return own;
    const owner = owners.get(uid) ?? account(String(uid)) ?? other(String(uid), uid, gid, '/nonexistent');
    owners.set(uid, owner);
    return owner;
  };
}

/** Whether the user can get to `path`, as far as the modes of its folders tell. */
export function canReach({ switchTo }: Identity, path: string): boolean {
  if (!switchTo) return true;
  return foldersBetween('/', path).every((folder) => {
    const { mode = 0, uid, gid } = entryAt(folder) ?? {};
    return mode & (uid === switchTo.uid ? 0o100 : gid === switchTo.gid ? 0o010 : 0o001);
  });
}

function configuredUser(user: string, own: Identity): Identity {
  if (user === own.name || user === String(own.uid)) return own;
  if (own.uid !== 0) throw invalidInput('execution.user', `only root can run commands as ${user}`);
  const found = account(user);
  if (!found) throw invalidInput('execution.user', `there is no user ${user}`);
  return found;
}

function account(user: string): Identity | undefined {
  const lookUp = process.platform === 'darwin' ? ['id', '-P'] : ['getent', 'passwd'];
  const fields = execaSync('env', [...lookUp, '--', user], { reject: false }).stdout.split(':');
  const [name, , uid, gid] = fields;
  return name ? other(name, Number(uid), Number(gid), fields.at(-2) ?? '/nonexistent') : undefined;
}

function other(name: string, uid: number, gid: number, home: string): Identity {
  return { name, uid, gid, home: realPath(home), switchTo: { uid, gid } };
}
