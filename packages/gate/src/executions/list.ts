import { type Approval, type ApprovalQuery, invalidInput, parseInput } from '@shellgate/protocol';
import * as z from 'zod';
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
  cursor: z.string().optional(),
});
const HISTORY_LENGTH = 50;
const READ_AT_ONCE = 16;

/** Everything that waits, oldest first, or the history, newest first. */
export async function listApprovals(executions: Executions, actor: Actor, query: ApprovalQuery): Promise<Approval[]> {
  const { view, limit, cursor } = parseInput(Query, query, 'query');
  const open = view === 'pending' ? await executions.ledger.listOpen() : [];
  const ids =
    view === 'pending' ? pendingIds(open, actor, limit, cursor) : await historyIds(executions, actor, limit, cursor);
  // A few at a time: a record of the first release has its output in it.
  const found = [];
  for (let start = 0; start < ids.length; start += READ_AT_ONCE)
    found.push(
      ...(await Promise.all(
        ids.slice(start, start + READ_AT_ONCE).map((id) => executions.ledger.findWithoutOutput(id)),
      )),
    );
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

function pendingIds(open: readonly OpenEntry[], actor: Actor, limit?: number, cursor?: string): string[] {
  const ids = open
    .filter((entry) => entry.stage === 'pending' && seesExecution(actor, entry))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .map(({ id }) => id);
  // If the cursor's request has been decided meanwhile, the list starts again.
  return ids.slice(ids.indexOf(cursor ?? '') + 1).slice(0, limit);
}

async function historyIds({ resources }: Executions, actor: Actor, limit = HISTORY_LENGTH, cursor?: string) {
  const prefix = keys.history(may(actor, 'oversee') ? EVERY_CALLER : actor.name);
  for (let length = limit; ; length *= 4) {
    const ids = (await resources.store.list(prefix, { limit: length, reverse: true })).map(([, id]) => id);
    const [start, isAll] = [cursor === undefined ? 0 : ids.indexOf(cursor) + 1, ids.length < length];
    if ((cursor === undefined || start > 0) && (isAll || start + limit <= ids.length))
      return ids.slice(start, start + limit);
    if (isAll) throw invalidInput('cursor', 'is not the id of an execution in the history');
  }
}
