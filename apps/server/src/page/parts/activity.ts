import { type ActivityRow, activityView, rowView } from '../views/activity.ts';
import { findEndings, findEntries } from './entries.ts';
import { findApproval, isOpen, type PagePart } from './part.ts';
import { stepOf, stepsByRequest } from './steps.ts';

const PAGE_LENGTH = 50;
const MOST_COUNTED = 100;
/** Replicas' clocks differ, and a hook's record is written a little after its time. */
const LATENESS_MS = 5000;
const LONG_RUN_MS = 3_600_000;

/** One page of verdicts, which then keeps its rows. Later ones go to a feed beside it. */
export const activityPart: PagePart = async (request) => {
  const { api, query, drawn = new Map<string, string>(), since } = request;
  const startedAt = Date.now();
  const range = since ? { since, limit: MOST_COUNTED + PAGE_LENGTH } : { cursor: query.cursor, limit: PAGE_LENGTH };
  const steps = await stepsByRequest(api);
  const page = await findEntries(request, range);
  const unseen = page.entries.filter(({ id }) => !drawn.has(id));
  // Rows can enter an empty list, since that moves nothing.
  const listed = unseen.splice(0, since ? (drawn.size === 0 && !query.cursor ? PAGE_LENGTH : 0) : unseen.length);
  const [newest, oldest] = [listed[0]?.at, listed.at(-1)?.at];
  const until = newest && new Date(Date.parse(newest) + LONG_RUN_MS).toISOString();
  const endings =
    (since ?? oldest) && !page.fault ? await findEndings(request, { since: since ?? oldest, until }) : undefined;

  const rows = listed.map(async (entry): Promise<ActivityRow> => {
    const { id, via } = entry;
    const approval = via === 'execute' || via === 'approval' ? await findApproval(api, id) : undefined;
    return { id, entry, approval, ending: endings?.get(id), step: steps.get(id) ?? stepOf(approval) };
  });
  const updates = [...drawn]
    .filter(([id, status]) => isOpen(status) || steps.has(id) || endings?.has(id))
    .map(async ([id, status]) => {
      const approval = isOpen(status) ? await findApproval(api, id) : undefined;
      return rowView({
        id,
        approval,
        ending: status ? undefined : endings?.get(id),
        step: steps.get(id) ?? stepOf(approval),
      });
    });

  const pageStart = page.next ? Date.parse(oldest ?? '') + 1 : 0;
  const feedStart = query.cursor ? startedAt : Math.max(startedAt - LATENESS_MS, pageStart || 0);
  return activityView({
    query,
    page,
    rows: await Promise.all(rows),
    updates: await Promise.all(updates),
    feed: { entries: unseen, since: since ?? new Date(feedStart).toISOString(), mostCounted: MOST_COUNTED },
  });
};
