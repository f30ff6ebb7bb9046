import { queueView } from '../views/queue.ts';
import { findApproval, isOpen, type PagePart } from './part.ts';
import { outputSoFar } from './running.ts';

/** What waits, and what became of the cards that the page still shows as open. */
export const queuePart: PagePart = async ({ api, drawn = new Map<string, string>() }) => {
  const [waiting, sessions] = await Promise.all([api.listApprovals(), api.listSessions()]);
  const listed = new Set(waiting.map(({ id }) => id));
  const left = [...drawn].filter(([id, status]) => isOpen(status) && !listed.has(id));
  const others = await Promise.all(left.map(([id]) => findApproval(api, id)));
  const approvals = [...waiting, ...others.filter((approval) => approval !== undefined)];
  const cards = approvals.map(async (approval) => ({
    approval,
    isDrawn: drawn.has(approval.id),
    output: await outputSoFar(api, approval),
  }));
  return queueView(
    await Promise.all(cards),
    sessions.filter(({ paused }) => paused),
  );
};
