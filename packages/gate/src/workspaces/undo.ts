import { GateError, parseInput, type Restored, RestoreRequest } from '@shellgate/protocol';
import { noteAction } from '../audit/actions.ts';
import { type Actor, may } from '../callers/actor.ts';
import type { Executions } from '../executions/executions.ts';
import type { ExecutionRecord } from '../executions/record.ts';
import { redactAll } from '../verdicts/redaction.ts';
import { checkpointFor } from './checkpoints.ts';

export async function restoreCheckpoint(
  { resources, ledger }: Executions,
  actor: Actor,
  id: string,
  input: unknown,
): Promise<Restored> {
  const request = parseInput(RestoreRequest, input);
  const oversees = may(actor, 'oversee');
  if (request.force && !oversees) throw new GateError('forbidden', 'Only an approver can overwrite later edits');
  const { checkpoints } = await resources.runner();
  const checkpoint = await checkpointFor(resources, actor, id);
  resources.audit.assertWritable();
  const onlyOf = oversees ? undefined : actor.name;
  const { executions, ...restored } = await checkpoints.restore(id, { ...request, by: actor.name, onlyOf });
  if (!checkpoint) return restored;
  const action = request.force ? 'checkpoint.forced' : 'checkpoint.restored';
  await noteAction(resources, { action, by: actor.name, target: `${id} in ${checkpoint.workspace}` });
  // The files are back whether or not the store answers.
  const touched = (await checkpoints.list(checkpoint.workspace)).filter(({ execution = '' }) =>
    executions.includes(execution),
  );
  for (const execution of new Set(executions)) {
    const undone = touched.find((one) => one.execution === execution && one.undone)?.undone;
    await ledger.noteUndo(execution, undone).catch((error) => resources.warn(error.message, error));
  }
  return redactAll(restored, resources.redactor);
}

/** The checkpoint is looked for by the execution's id, as a run that was cut off has no result to name it. */
export async function checkpointOf(
  { resources, runs }: Executions,
  { stage, approval }: ExecutionRecord,
): Promise<string> {
  const { id, result, status, context } = approval;
  if (result?.checkpoint && result.checkpoint.total !== 0) return result.checkpoint.id;
  const { checkpoints } = await resources.runner();
  const own = runs.get(id)
    ? []
    : (await checkpoints.list(context.workspace ?? context.cwd)).filter(({ execution }) => execution === id);
  const found = (own.find(({ kind }) => kind === 'run') ?? own[0] ?? result?.checkpoint)?.id;
  if (found) return found;
  if (stage !== 'ended') throw new GateError('conflict', 'It has not ended yet. Wait for it, or cancel it');
  if (result) throw new GateError('conflict', 'There is nothing to undo: no checkpoint was taken for this command');
  if (status === 'interrupted')
    throw new GateError('conflict', 'There is nothing to undo: no change of this run is on record here');
  throw new GateError('conflict', `There is no run to undo: this request ended as ${status}`);
}
