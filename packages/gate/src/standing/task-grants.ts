import type { Grant } from '@shellgate/protocol';
import type { Evaluation } from '../evaluation/port.ts';
import type { Resources } from '../resources.ts';
import { type GrantSeeker, grantsHeld } from './grants.ts';
import { type ProjectTask, taskKeyOf, taskOf } from './tasks.ts';

export interface TaskGrant {
  readonly grant: Grant;
  readonly task: ProjectTask;
}

/** The grants that were given for good to the task that this command runs. */
export async function grantsForTask(
  resources: Resources,
  asker: GrantSeeker,
  evaluation: Evaluation,
): Promise<TaskGrant[]> {
  const key = evaluation.verdict.unseenCode ? taskKeyOf(evaluation) : undefined;
  const held = key === undefined ? [] : await grantsHeld(resources, asker);
  return held.flatMap(({ grant, task }) => (task && task.key === key ? { grant, task } : []));
}

/** Whether they answer everything that a person would be asked. */
export function coverTask(grants: readonly TaskGrant[], evaluation: Evaluation): boolean {
  const asked = taskOf(evaluation);
  if (!asked) return false;
  const tasks = grants.map(({ task }) => task).filter(({ key }) => key === asked.key);
  return (
    asked.secrets.every((path) => tasks.some(({ secrets }) => secrets.includes(path))) &&
    asked.ports.every((port) => tasks.some(({ ports }) => ports.includes(port)))
  );
}
