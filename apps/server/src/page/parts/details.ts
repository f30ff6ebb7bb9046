import { type AuditRecord, GateError } from '@shellgate/protocol';
import { executionDetails, type VerdictRecord, verdictDetails } from '../views/details.ts';
import { findApproval, isOpen, type Part, type PartRequest } from './part.ts';
import { outputSoFar } from './running.ts';
import { stepOf } from './steps.ts';

const DAY_MS = 86_400_000;

/** All that is known of one request. Where there is no execution, the audit log tells. */
export const detailsPart: Part = async (request) => {
  const { api, id, drawn } = request;
  const drawnAs = drawn?.get(id);
  const approval = await findApproval(api, id);
  const step = stepOf(approval);
  const isDrawn = drawnAs !== undefined;
  if (approval) {
    const hasNews = !isOpen(approval.status) && drawnAs !== approval.status;
    const changes = approval.result?.checkpoint?.changes;
    return executionDetails({ approval, isDrawn, step, output: await outputSoFar(api, approval) }, hasNews, changes);
  }
  const records = isDrawn ? [] : await recordsOf(request);
  const verdict = records.find((record): record is VerdictRecord => record.type === 'verdict');
  if (!verdict && !isDrawn) throw new GateError('not-found', 'No such command. It may be past its retention');
  return verdictDetails({ id, verdict, records, step });
};

/** The link's `at` spares a search of the whole log. */
async function recordsOf({ api, id, query: { at }, signal }: PartRequest): Promise<AuditRecord[]> {
  const [since, until] = [-DAY_MS, DAY_MS].map((shift) => new Date(Date.parse(at ?? '') + shift).toJSON() ?? undefined);
  const { records } = await api.searchAudit({ id, since, until, limit: 20 }, { signal });
  return records.filter((record) => 'id' in record && record.id === id).reverse();
}
