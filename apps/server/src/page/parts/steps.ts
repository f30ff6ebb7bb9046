import type { Approval, FileChange } from '@shellgate/protocol';

/** What one command changed in the workspace. */
export interface Step {
  readonly id: string;
  readonly total: number;
}

export type Changes = readonly FileChange[];

export function stepOf(approval: Approval | undefined): Step | undefined {
  const checkpoint = approval?.result?.checkpoint;
  return checkpoint?.changes.length ? { id: checkpoint.id, total: checkpoint.changes.length } : undefined;
}
