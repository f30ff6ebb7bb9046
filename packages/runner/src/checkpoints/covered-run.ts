import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RunCheckpoint } from '@shellgate/protocol';
import type { Job } from '../port.ts';
import { type ObservedWrites, wroteNothing } from './changes/authorship.ts';
import type { Checkpoints } from './checkpoints.ts';
import type { ProgressOptions } from './port.ts';
import { emptyId } from './store/records.ts';

export interface Cover {
  /** What the sandbox must keep the command from changing. */
  readonly unsaved: readonly string[];
  /** `background` settles when the processes that the command left running have gone. */
  end(ending: {
    readonly background?: Promise<unknown>;
    readonly observedWrites?: ObservedWrites;
  }): Promise<RunCheckpoint>;
}

/** Takes the checkpoint for a command that the runner is about to start. `guarded`: it will be in the sandbox. */
export async function cover(
  checkpoints: Checkpoints,
  job: Job,
  guarded: boolean,
  { onProgress }: ProgressOptions,
): Promise<Cover> {
  const step = { ...job.origin, workspace: job.workspace, effects: job.effects };
  const running = { guarded, ownRun: { approved: job.approved } };
  const { id, unsaved, notCovered } = await checkpoints.begin(step, { ...running, onProgress });
  return {
    unsaved,
    async end({ background, observedWrites }) {
      // It begins first, so that no change falls between the two.
      const next =
        background && (await checkpoints.begin(step, { ...running, background: true }).catch(() => undefined));
      if (observedWrites)
        for (const one of next ? [id, next.id] : [id])
          checkpoints.setObservedWrites(job.workspace, one, observedWrites);
      if (next) checkpoints.endAfter(next.id, background);
      if (next || !wroteNothing(observedWrites)) return checkpoints.end(id);
      // The outcome is known, so the caller need not wait for the record to be put away.
      checkpoints.endAfter(id, nextTurn());
      return { id: emptyId(id), changes: [], total: 0, notCovered };
    },
  };
}
