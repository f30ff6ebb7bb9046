import { isWithin } from '@shellgate/analyzer/paths/path';
import { type Checkpoint, GateError, invalidInput, PathText, parseInput, type Restored } from '@shellgate/protocol';
import { z } from 'zod';
import { noteAction } from '../audit/actions.ts';
import { type Actor, may, workspacesOf } from '../callers/actor.ts';
import type { ExecutionRecord } from '../executions/record.ts';
import type { Resources } from '../resources.ts';
import { redactAll } from '../verdicts/redaction.ts';

const CheckpointRequest = z.strictObject({ name: z.string().min(1).max(200), workspace: PathText.optional() });

export async function createCheckpoint(resources: Resources, actor: Actor, input: unknown): Promise<Checkpoint> {
  const allowed = workspacesOf(actor, resources.settings);
  const { name, workspace = allowed[0] } = parseInput(CheckpointRequest, input);
  if (workspace === undefined) throw invalidInput('workspace', 'none is configured');
  const folder = allowed.find((known) => known === workspace.replace(/(?<=.)\/$/, ''));
  if (!folder) throw new GateError('forbidden', `${workspace} is not one of your workspaces`, { field: 'workspace' });
  return (await resources.runner()).checkpoints.create(folder, name);
}

export async function listCheckpoints(resources: Resources, actor: Actor): Promise<Checkpoint[]> {
  const { checkpoints } = await resources.runner();
  const lists = await Promise.all(workspacesOf(actor, resources.settings).map((folder) => checkpoints.list(folder)));
  return redactAll(lists.flat(), resources.redactor).sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

export async function restoreCheckpoint(
  resources: Resources,
  actor: Actor,
  id: string,
  force: boolean,
): Promise<Restored> {
  if (force && !may(actor, 'oversee')) throw new GateError('forbidden', 'Only an approver can overwrite later edits');
  const { checkpoints } = await resources.runner();
  const checkpoint = await checkpoints.get(id);
  if (
    !checkpoint ||
    !workspacesOf(actor, resources.settings).some((folder) => isWithin(checkpoint.workspace, folder))
  ) {
    throw new GateError('not-found', 'No such checkpoint. It may be past its retention, or be on another replica');
  }
  resources.audit.assertWritable();
  const restored = await checkpoints.restore(id, { force });
  const action = force ? 'checkpoint.forced' : 'checkpoint.restored';
  await noteAction(resources, { action, by: actor.name, target: `${id} in ${checkpoint.workspace}` });
  return redactAll(restored, resources.redactor);
}

export function checkpointOf({ stage, approval: { result, status } }: ExecutionRecord): string {
  if (result?.checkpoint) return result.checkpoint.id;
  if (stage !== 'ended') throw new GateError('conflict', 'It has not ended yet. Wait for it, or cancel it');
  if (result) throw new GateError('conflict', 'There is nothing to undo: no checkpoint was taken for this command');
  throw new GateError('conflict', `There is no run to undo: this request ended as ${status}`);
}
