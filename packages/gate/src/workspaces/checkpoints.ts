import { gitPointerTarget, isWithin } from '@shellgate/analyzer';
import {
  type Checkpoint,
  type CheckpointDiff,
  CheckpointQuery,
  CheckpointRequest,
  GateError,
  invalidInput,
  PurgeRequest,
  parseInput,
} from '@shellgate/protocol';
import { recordAction } from '../audit/actions.ts';
import { type Actor, may, seesCaller, workspacesOf } from '../callers/actor.ts';
import { textOf } from '../facts/git-files.ts';
import type { Resources } from '../resources.ts';
import { redactAll } from '../verdicts/redaction.ts';

const PAGE_LENGTH = 500;

export async function createCheckpoint(resources: Resources, actor: Actor, input: unknown): Promise<Checkpoint> {
  const allowed = workspacesOf(actor, resources.settings);
  const { name, workspace = allowed[0] } = parseInput(CheckpointRequest, input);
  if (workspace === undefined) throw invalidInput('workspace', 'none is configured');
  const folder = allowed.find((known) => known === withoutSlash(workspace));
  if (!folder) throw new GateError('forbidden', `${workspace} is not one of your workspaces`, { field: 'workspace' });
  return (await resources.runner()).checkpoints.create(folder, resources.redactor.redact(name), actor.name);
}

export async function listCheckpoints(resources: Resources, actor: Actor, input: unknown): Promise<Checkpoint[]> {
  const { workspace, cursor, limit = PAGE_LENGTH } = parseInput(CheckpointQuery, input, 'query');
  const all = await (await resources.runner()).checkpoints.list(workspace && withoutSlash(workspace));
  // An id has its time after the workspace's key, so a cursor works even when its checkpoint has gone.
  const timeOf = (id: string) => id.slice(id.indexOf('-'));
  const isOlder = ({ id }: Checkpoint) => cursor === undefined || timeOf(id) < timeOf(cursor);
  const page = all
    .filter((one) => isOlder(one) && sees(resources, actor, one))
    .sort((a, b) => (timeOf(a.id) < timeOf(b.id) ? 1 : -1))
    .slice(0, limit);
  return redactAll(page, resources.redactor);
}

/** Another caller's checkpoint is treated as missing, as its execution is. One of a run that changed nothing is none. */
export async function checkpointFor(resources: Resources, actor: Actor, id: string): Promise<Checkpoint | undefined> {
  const { checkpoints } = await resources.runner();
  if (checkpoints.isEmpty(id)) return undefined;
  const checkpoint = await checkpoints.get(id);
  if (checkpoint && sees(resources, actor, checkpoint)) return checkpoint;
  throw new GateError('not-found', 'No such checkpoint. It may be past its retention, or be on another replica');
}

export async function diffCheckpoint(resources: Resources, actor: Actor, id: string): Promise<CheckpointDiff> {
  const checkpoint = await checkpointFor(resources, actor, id);
  const secrecy = checkpoint && resources.judging().evaluator.secrecyIn(checkpoint.workspace);
  const { files, ...rest } = await (await resources.runner()).checkpoints.diff(id, secrecy);
  const { redact } = secrecy?.redactor ?? resources.redactor;
  return { ...redactAll(rest, resources.redactor), files: files.map((file) => ({ ...file, path: redact(file.path) })) };
}

export async function purgeCheckpoints(resources: Resources, actor: Actor, input: unknown): Promise<number> {
  const { workspace } = parseInput(PurgeRequest, input, 'query');
  const { checkpoints } = await resources.runner();
  const asked = checkpoints
    .workspaces()
    .filter((folder) => workspace === undefined || folder === withoutSlash(workspace));
  let purged = 0;
  for (const folder of asked.filter((one) => sees(resources, actor, { workspace: one }))) {
    await recordAction(resources, { action: 'checkpoints.purged', by: actor.name, target: folder });
    purged += await checkpoints.purge(folder);
  }
  return purged;
}

/** Checkpoints of format 1 do not say whose they are. Hooks take them in projects that no setting names. */
function sees({ settings }: Resources, actor: Actor, { workspace, caller }: Pick<Checkpoint, 'workspace' | 'caller'>) {
  if (may(actor, 'oversee') && !actor.workspaces) return true;
  const holds = (path: string | undefined) =>
    path !== undefined && workspacesOf(actor, settings).some((folder) => isWithin(path, folder));
  // A worktree's `.git` file names its repository.
  const isAllowed = holds(workspace) || (caller !== undefined && holds(gitPointerTarget(textOf(`${workspace}/.git`))));
  return isAllowed && (caller === undefined || seesCaller(actor, caller));
}

function withoutSlash(folder: string): string {
  return folder.replace(/(?<=.)\/$/, '');
}
