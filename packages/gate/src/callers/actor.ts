import { isWithin } from '@shellgate/analyzer';
import {
  type Approval,
  approversOf,
  type Caller,
  GateError,
  type Role,
  type Settings,
  type Verdict,
} from '@shellgate/protocol';

/** A caller, or the program that embeds the gate. */
export interface Actor extends Omit<Caller, 'role'> {
  readonly role: Role | 'owner';
}

/** No token can have this name. */
export const OWNER: Actor = { name: '(local)', role: 'owner' };

const PERMISSIONS = {
  submit: { roles: ['agent', 'self-approve'], refusal: "An approver's token cannot submit commands. Use an agent's" },
  decide: { roles: ['approver', 'self-approve'], refusal: "This needs an approver's token" },
  oversee: { roles: ['approver'], refusal: "This needs an approver's token" },
} as const;

export type Permission = keyof typeof PERMISSIONS;

export function may({ role }: Actor, permission: Permission): boolean {
  return role === 'owner' || PERMISSIONS[permission].roles.some((allowed) => allowed === role);
}

export function demand(actor: Actor, permission: Permission): void {
  if (!may(actor, permission)) throw new GateError('forbidden', PERMISSIONS[permission].refusal);
}

/** Where the policy names approvers, no role stands in for them. */
export function demandNamedApprover({ name }: Actor, verdict: Verdict): void {
  const approvers = approversOf(verdict);
  if (approvers?.includes(name) === false) {
    throw new GateError('forbidden', `The policy lets only ${approvers.join(' or ')} approve this`);
  }
}

/** Approvers see every caller's things, and the others only their own. */
export function seesCaller(actor: Actor, caller: string): boolean {
  return actor.name === caller || may(actor, 'oversee');
}

export function seesExecution(actor: Actor, { caller, cwd }: Pick<Approval, 'caller'> & { cwd: string }): boolean {
  if (actor.name === caller) return true;
  return may(actor, 'oversee') && (actor.workspaces?.some((folder) => isWithin(cwd, folder)) ?? true);
}

/** A token can narrow the configured workspaces, and never add to them. */
export function workspacesOf({ workspaces }: Actor, settings: Settings): string[] {
  const isConfigured = (path: string) => settings.workspaces.some((folder) => isWithin(path, folder));
  return workspaces?.filter(isConfigured) ?? settings.workspaces;
}

/** Two callers may choose the same session id. A caller's name holds no slash. */
export function sessionKeyOf(caller: string, sessionId: string): string {
  return `${caller}/${sessionId}`;
}

export function splitSessionKey(key: string): { caller: string; id: string } {
  const slash = key.indexOf('/');
  return { caller: key.slice(0, slash), id: key.slice(slash + 1) };
}
