import { type Approval, type ApprovalQuery, parseInput } from '@shellgate/protocol';
import { z } from 'zod';
import { type Actor, may, seesExecution } from '../callers/actor.ts';
import { keys } from '../storage/keys.ts';
import { EVERY_CALLER } from './consequences.ts';
import type { Executions } from './executions.ts';

const Query = z.object({
  view: z.enum(['pending', 'history']).default('pending'),
  limit: z.number().int().positive().max(10_000).optional(),
});
const HISTORY_LENGTH = 50;

/** Everything that waits, oldest first, or the history, newest first. */
export async function listApprovals(executions: Executions, actor: Actor, query: ApprovalQuery): Promise<Approval[]> {
  const { view, limit } = parseInput(Query, query, 'query');
  const ids = await (view === 'pending' ? pendingIds : historyIds)(executions, actor, limit);
  const records = await Promise.all(ids.map((id) => executions.ledger.find(id)));
  return records
    .flatMap((record) => (record && (view === 'history' || record.stage === 'pending') ? record.approval : []))
    .filter(({ caller, context }) => seesExecution(actor, { caller, cwd: context.cwd }));
}

async function pendingIds({ ledger }: Executions, actor: Actor, limit?: number): Promise<string[]> {
  return (await ledger.listOpen())
    .filter((entry) => entry.stage === 'pending' && seesExecution(actor, entry))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .slice(0, limit)
    .map(({ id }) => id);
}

async function historyIds({ resources }: Executions, actor: Actor, limit = HISTORY_LENGTH): Promise<string[]> {
  const prefix = keys.history(may(actor, 'oversee') ? EVERY_CALLER : actor.name);
  return (await resources.store.list(prefix, { limit, reverse: true })).map(([, id]) => id);
}
