import { type ChangeEffect, changesFiles, type Effect, isUnseenCode, type Target } from '@shellgate/protocol';
import { isWithin, isWithinAny, rootOf } from '../paths.ts';
import type { Job } from '../port.ts';
import { type NetworkPlan, planNetwork } from './network-plan.ts';

export const TEMP_FOLDERS = ['/tmp', '/var/tmp'];
/** Every sandbox has its own. */
const PRIVATE_FOLDERS = ['/dev', '/proc'];

/** All that a confined command may do. Whatever the plan does not name is out of its reach. */
export interface Confinement {
  readonly kind: 'confined';
  readonly workspace: string;
  /** The repository's other working trees. */
  readonly worktrees: readonly string[];
  readonly secretFiles: readonly string[];
  readonly commandText: string;
  readonly approved: boolean;
  /** Some of what runs was not read, so it must get nothing that was meant for the rest of the command. */
  readonly unseenCode: boolean;
  /** It may come upon files that it does not name. */
  readonly roams: boolean;
  readonly workspaceAccess: 'read' | 'write';
  /** How much of git's own files it may change. Hooks are never among them. */
  readonly git: 'read' | 'history' | 'config';
  /** Where it pushes to, as the approver saw it. That can be a folder on this machine. */
  readonly pushTargets: readonly string[];
  readonly reads: readonly Target[];
  readonly changes: readonly ChangeEffect[];
  /** Secrets are hidden unless one of these reaches them. */
  readonly revealed: readonly Target[];
  readonly network: NetworkPlan;
  /** Files and folders that no checkpoint holds, which it therefore may not change. */
  readonly unsaved: readonly string[];
}

export type Plan = Confinement | { readonly kind: 'unconfined' };

export type Planned = Pick<Job, 'effects' | 'approved' | 'workspace'>;

/** `signalsStayInside`: the session has processes of its own, which are what `kill` then means. */
export function planConfinement(
  job: Planned & Partial<Pick<Job, 'command' | 'contained' | 'worktrees' | 'secretFiles'>>,
  signalsStayInside = false,
): Plan {
  const { workspace, approved } = job;
  const effects = localEffects(job);
  if (approved && effects.some((effect) => needsHost(effect, signalsStayInside))) return { kind: 'unconfined' };

  const unseenCode = effects.some(isUnseenCode);
  const changes = effects.filter(changesFiles).filter(isLocated);
  const workspaceAccess = mayChangeWorkspace(job) ? 'write' : 'read';
  return {
    kind: 'confined',
    workspace,
    commandText: [job.command ?? []].flat().join(' '),
    unsaved: [],
    secretFiles: job.secretFiles ?? [],
    worktrees: job.worktrees ?? [],
    approved,
    unseenCode,
    roams: workspaceAccess === 'write' || readsUnnamedFiles(effects),
    workspaceAccess,
    git: gitAccess(effects, approved),
    pushTargets: effects.flatMap((effect) => (effect.kind === 'remote' ? effect.target : [])),
    reads: effects.filter((effect) => effect.kind === 'read' || effect.kind === 'run').filter(isLocated),
    changes,
    revealed: revealedTargets(approved ? effects : withoutFound(effects), unseenCode, workspaceAccess),
    network: planNetwork(effects, { approved, unseenCode, contained: job.contained }),
  };
}

export function mayChangeWorkspace(job: Planned): boolean {
  return localEffects(job).some((effect) => {
    if (!changesFiles(effect)) return isUnseenCode(effect) || effect.kind === 'data';
    if (effect.match === 'unknown' || effect.kind === 'discard') return true;
    return isWithin(rootOf(effect), job.workspace) || isWithin(job.workspace, rootOf(effect));
  });
}

/** Whether a change goes to the session's temp folder, although its path is not in the workspace or a home. */
export function isTemporary(path: string, workspace: string, home: string): boolean {
  return isWithinAny(path, TEMP_FOLDERS) && !isWithinAny(path, [workspace, home]);
}

export function localEffects({ effects }: Pick<Job, 'effects'>): Effect[] {
  return effects.filter(({ on }) => on === undefined);
}

/** Its path is then the folder that git runs in, not a file that it names. */
export function isGitsOwn(effect: Effect): boolean {
  return effect.kind === 'write' && (effect.change === 'repository' || effect.change === 'git-config');
}

function isLocated(target: Target): boolean {
  return target.match !== 'unknown' && target.path.startsWith('/') && !isWithinAny(target.path, PRIVATE_FOLDERS);
}

function needsHost(effect: Effect, signalsStayInside: boolean): boolean {
  if (effect.kind === 'signal') return effect.by !== 'job' && !signalsStayInside;
  return effect.kind === 'privilege' || (effect.kind === 'system' && effect.action !== 'fork-bomb');
}

/** The config can name programs for the host's git to run, so unseen code gets it only from a person. */
function gitAccess(effects: readonly Effect[], approved: boolean): Confinement['git'] {
  const changes = effects.flatMap((effect) => (effect.kind === 'write' ? effect.change : effect.kind));
  const isUnderstood = !effects.some(isUnseenCode);
  if ((approved || isUnderstood) && changes.includes('git-config')) return 'config';
  // Git notes branches and their upstreams in the config. Unpacking or copying a tree could write it too.
  const writesTrees = effects.some((effect) => effect.kind === 'write' && !isGitsOwn(effect) && !isOneFile(effect));
  if (isUnderstood && !writesTrees && (changes.includes('repository') || changes.includes('discard'))) return 'config';
  const mayBeGit = ['git-config', 'repository', 'discard', 'unknown', 'concealed'];
  return changes.some((change) => mayBeGit.includes(change)) ? 'history' : 'read';
}

/** A secret is within reach when the verdict knew about it, or when the command can do no more than list or remove it. */
function revealedTargets(effects: readonly Effect[], unseenCode: boolean, workspaceAccess: 'read' | 'write'): Target[] {
  const readsUnnamed = unseenCode || readsUnnamedFiles(effects);
  return effects.flatMap((effect): Target[] => {
    if (effect.kind === 'read' && effect.access === 'metadata') {
      if (readsUnnamed) return !unseenCode && isOneFile(effect) ? [effect] : [];
      return [{ ...effect, recursive: workspaceAccess === 'read' }];
    }
    if (effect.kind === 'delete' || effect.kind === 'discard') return effect.secret || !readsUnnamed ? [effect] : [];
    if (effect.kind === 'read' || effect.kind === 'write') return effect.secret || isOneFile(effect) ? [effect] : [];
    return [];
  });
}

/** A search that would match in a secret file is allowed only because that file stays hidden. */
function withoutFound(effects: readonly Effect[]): Effect[] {
  const found = new Set(effects.flatMap((effect) => (effect.kind === 'read' && effect.found ? effect.path : [])));
  return effects.filter((effect) => effect.kind !== 'read' || !found.has(effect.path));
}

function readsUnnamedFiles(effects: readonly Effect[]): boolean {
  return effects.some((effect) => effect.kind === 'read' && effect.access !== 'metadata' && !isOneFile(effect));
}

export function isOneFile({ match, recursive }: Target): boolean {
  return match === 'exact' && !recursive;
}
