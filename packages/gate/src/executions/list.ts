import { type Approval, type ApprovalQuery, parseInput } from '@shellgate/protocol';
import { z } from 'zod';
import { type Actor, may, seesExecution } from '../callers/actor.ts';
import { keys } from '../storage/keys.ts';
import { EVERY_CALLER } from './consequences.ts';
import type { Executions } from './executions.ts';
import { withIdenticalCounts } from './identical.ts';
import type { OpenEntry } from './record.ts';
import { recordFor } from './watch.ts';

const Query = z.object({
  view: z.enum(['pending', 'history']).default('pending'),
  limit: z.number().int().positive().max(10_000).optional(),
});
const HISTORY_LENGTH = 50;

/** Everything that waits, oldest first, or the history, newest first. */
export async function listApprovals(executions: Executions, actor: Actor, query: ApprovalQuery): Promise<Approval[]> {
  const { view, limit } = parseInput(Query, query, 'query');
  const open = view === 'pending' ? await executions.ledger.listOpen() : [];
  const ids = view === 'pending' ? pendingIds(open, actor, limit) : await historyIds(executions, actor, limit);
  const found = await Promise.all(ids.map((id) => executions.ledger.find(id)));
  const records = found.flatMap((record) =>
    record && (view === 'history' || record.stage === 'pending') ? record : [],
  );
  return withIdenticalCounts(records, open).filter(({ caller, context }) =>
    seesExecution(actor, { caller, cwd: context.cwd }),
  );
}

export async function getApproval(executions: Executions, actor: Actor, id: string): Promise<Approval> {
  const record = await recordFor(executions, actor, id);
  const open = record.stage === 'pending' ? await executions.ledger.listOpen() : [];
  return withIdenticalCounts([record], open)[0] ?? record.approval;
}

function pendingIds(open: readonly OpenEntry[], actor: Actor, limit?: number): string[] {
  return open
    .filter((entry) => entry.stage === 'pending' && seesExecution(actor, entry))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .slice(0, limit)
    .map(({ id }) => id);
}

async function historyIds({ resources }: Executions, actor: Actor, limit = HISTORY_LENGTH): Promise<string[]> {
  const prefix = keys.history(may(actor, 'oversee') ? EVERY_CALLER : actor.name);
  return (await resources.store.list(prefix, { limit, reverse: true })).map(([, id]) => id);
}
