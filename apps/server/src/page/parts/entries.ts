import { type AuditPage, type AuditRecord, type Colour, GateError } from '@shellgate/protocol';
import { commandLine } from '../views/text.ts';
import type { PartRequest } from './part.ts';

/** One line of the activity view. */
export interface ActivityEntry {
  readonly id: string;
  readonly at: string;
  readonly caller: string;
  readonly sessionId?: string;
  readonly command: string;
  readonly verdict: Colour;
  readonly reason: string;
  readonly via: string;
  readonly code?: string;
}

export interface EntryPage extends Omit<AuditPage, 'records'> {
  /** Newest first. */
  readonly entries: readonly ActivityEntry[];
  /** Why the filters cannot be read. */
  readonly fault?: string;
}

export const FILTERS = ['grep', 'verdict', 'session', 'caller', 'code', 'since', 'until'] as const;

interface Range {
  readonly limit: number;
  readonly since?: string;
  readonly until?: string;
  readonly cursor?: string;
}

/** The verdicts that fit the address's filters. One that a person decided lately counts as recent, however old it is. */
export async function findEntries({ api, query, signal }: PartRequest, range: Range): Promise<EntryPage> {
  const filter = { ...Object.fromEntries(FILTERS.map((name) => [name, query[name] || undefined])), ...range };
  try {
    const { records, ...page } = await api.searchAudit({ ...filter, type: 'verdict' }, { signal });
    const since = page.next ? records.at(-1)?.at : range.since;
    const decisions =
      since && !range.cursor ? await api.searchAudit({ ...filter, since, type: 'decision' }, { signal }) : undefined;
    const entries = new Map(
      [...(decisions?.records ?? []), ...records].flatMap(entryOf).map((entry) => [entry.id, entry]),
    );
    return { ...page, entries: [...entries.values()].sort((a, b) => b.at.localeCompare(a.at)) };
  } catch (error) {
    if (error instanceof GateError && error.kind === 'invalid-input')
      return { entries: [], next: null, fault: error.message };
    throw error;
  }
}

export type OutcomeRecord = Extract<AuditRecord, { type: 'outcome' }>;

/** How runs ended that have no execution, such as a hook's in the sandbox. */
export async function findEndings(
  { api, query, signal }: PartRequest,
  range: Omit<Range, 'limit'>,
): Promise<Map<string, OutcomeRecord>> {
  const filter = { grep: query.grep || undefined, session: query.session || undefined, ...range };
  const { records } = await api.searchAudit({ ...filter, type: 'outcome', limit: 1000 }, { signal });
  return new Map(records.filter(tellsEnding).map((record) => [record.id, record]));
}

/** Of a command that a host ran, the gate knows that it ended and not whether it succeeded. */
export function tellsEnding(record: AuditRecord): record is OutcomeRecord {
  return record.type === 'outcome' && (record.status !== 'completed' || record.result !== undefined);
}

function entryOf(record: AuditRecord): ActivityEntry[] {
  if (record.type === 'verdict') return [{ ...record, command: commandLine(record.command) }];
  if (record.type !== 'decision') return [];
  const reason = `${record.approved ? 'Approved' : 'Rejected'} after a wait.`;
  return [{ ...record, command: commandLine(record.command), verdict: 'YELLOW', reason, via: 'approval' }];
}
