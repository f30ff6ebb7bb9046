import { type AuditPage, GateError } from '@shellgate/protocol';
import { activityView, FILTERS, type Row, rowView, type VerdictRecord } from '../views/activity.ts';
import { findApproval, isOpen, type Part, type PartRequest } from './part.ts';
import { stepOf } from './steps.ts';

const PAGE_LENGTH = 50;
const MOST_COUNTED = 100;
/** Replicas' clocks differ, and a hook's record is written a little after its time. */
const LATENESS_MS = 5000;

/** One page of verdicts, which then keeps its rows. Later ones go to a feed beside it. */
export const activityPart: Part = async (request) => {
  const { api, query, drawn = new Map<string, string>(), since } = request;
  const startedAt = Date.now();
  const page = await search(
    request,
    since ? { since, limit: MOST_COUNTED + PAGE_LENGTH } : { cursor: query.cursor, limit: PAGE_LENGTH },
  );
  const records = (page.records as VerdictRecord[]).filter(({ id }) => !drawn.has(id));
  // Rows can enter an empty list, since that moves nothing.
  const listed = !since || (drawn.size === 0 && !query.cursor) ? records.splice(0, PAGE_LENGTH) : [];

  const rows = listed.map(async (record): Promise<Row> => {
    const approval =
      record.via === 'execute' || record.via === 'approval' ? await findApproval(api, record.id) : undefined;
    return { id: record.id, record, approval, step: stepOf(approval) };
  });
  const updates = [...drawn]
    .filter(([, status]) => isOpen(status))
    .map(async ([id]) => {
      const approval = await findApproval(api, id);
      return rowView({ id, approval, step: stepOf(approval) });
    });

  const oldest = page.next ? Date.parse(listed.at(-1)?.at ?? '') + 1 : 0;
  const feedStart = query.cursor ? startedAt : Math.max(startedAt - LATENESS_MS, oldest || 0);
  return activityView({
    query,
    page,
    rows: await Promise.all(rows),
    updates: await Promise.all(updates),
    feed: { records, since: since ?? new Date(feedStart).toISOString(), mostCounted: MOST_COUNTED },
  });
};

/** A filter that cannot be read is said beside the form, where it can be put right. */
async function search({ api, query, signal }: PartRequest, range: object): Promise<AuditPage & { fault?: string }> {
  const filter = Object.fromEntries(FILTERS.flatMap((name) => (query[name] ? [[name, query[name]]] : [])));
  try {
    return await api.searchAudit({ ...filter, ...range, type: 'verdict' }, { signal });
  } catch (error) {
    if (error instanceof GateError && error.kind === 'invalid-input')
      return { records: [], next: null, fault: error.message };
    throw error;
  }
}
