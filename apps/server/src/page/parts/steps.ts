import type { Approval, Checkpoint, GateApi } from '@shellgate/protocol';

/** What one command changed in the workspace. */
export type CheckpointSummary = Pick<Checkpoint, 'id' | 'total' | 'undone' | 'destroyed'>;

const MOST_STEPS = 10_000;

/** The runs that changed something and whose checkpoints this replica holds, by their request's id. */
export async function stepsByRequest(api: GateApi): Promise<Map<string, Checkpoint>> {
  const steps = (await api.listCheckpoints({ limit: MOST_STEPS })).filter(
    ({ kind, open, total }) => kind === 'run' && !open && total,
  );
  return new Map(steps.map((step) => [step.execution ?? step.id, step]));
}

/** For a run on another replica, or by an earlier release, the execution tells. */
export function stepOf(approval: Approval | undefined): CheckpointSummary | undefined {
  const checkpoint = approval?.result?.checkpoint;
  const total = checkpoint?.total ?? checkpoint?.changes.length;
  return checkpoint && total ? { ...checkpoint, total, undone: approval.undone } : undefined;
}
