import { type AuditRecord, GateError } from '@shellgate/protocol';
import { html } from 'hono/html';
import { executionDetails, recordedBody, recordedDetails } from '../views/details.ts';
import { outcomeView } from '../views/outcome.ts';
import { changesView } from '../views/step.ts';
import { findApproval, ifMissing, isOpen, type PagePart, type PartRequest } from './part.ts';
import { outputSoFar } from './running.ts';
import { stepOf, stepsByRequest } from './steps.ts';

const DAY_MS = 86_400_000;

/** All that is known of one request. Where there is no execution, the audit log tells. */
export const detailsPart: PagePart = async (request) => {
  const { api, id, drawn } = request;
  const drawnAs = drawn?.get(id);
  const isDrawn = drawnAs !== undefined;
  const [approval, steps] = await Promise.all([findApproval(api, id), stepsByRequest(api)]);
  const step = steps.get(id) ?? stepOf(approval);
  const changes = async () => step && changesView(step, await api.diffCheckpoint(step.id).catch(ifMissing));
  if (approval) {
    const hasJustEnded = !isOpen(approval.status) && drawnAs !== approval.status;
    const outcome = hasJustEnded ? html`${outcomeView(approval)}${await changes()}` : undefined;
    return executionDetails({ approval, isDrawn, output: await outputSoFar(api, approval) }, step, outcome);
  }
  const records = isDrawn ? [] : await recordsOf(request);
  const body = isDrawn ? undefined : recordedBody(records);
  if (!body && !isDrawn) throw new GateError('not-found', 'No such command. It may be past its retention');
  return recordedDetails(id, body, step, drawnAs === 'changed' ? undefined : await changes());
};

/** The link's `at` spares a search of the whole log. */
async function recordsOf({ api, id, query: { at }, signal }: PartRequest): Promise<AuditRecord[]> {
  const [since, until] = [-DAY_MS, DAY_MS].map((shift) => new Date(Date.parse(at ?? '') + shift).toJSON() ?? undefined);
  const { records } = await api.searchAudit({ id, since, until, limit: 20 }, { signal });
  return records.filter((record) => 'id' in record && record.id === id).reverse();
}
