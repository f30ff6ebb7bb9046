import type { AuditFilter, AuditRecord } from '@shellgate/protocol';

export interface RecordFilter extends AuditFilter {
  /** Only records that name a working directory in one of these. */
  readonly folders?: readonly string[];
}

export function matches(record: AuditRecord, filter: RecordFilter): boolean {
  const { since, until, type, verdict, code, caller, session, id, grep, folders } = filter;
  const request = record.type === 'action' ? undefined : record;
  const judged = record.type === 'verdict' ? record : undefined;
  const cwd = record.type === 'start' ? record.cwd : judged?.context.cwd;
  return (
    (!since || record.at >= since) &&
    (!until || record.at < until) &&
    (!type || record.type === type) &&
    (!verdict || judged?.verdict === verdict) &&
    (!code || (code.endsWith('*') ? judged?.code.startsWith(code.slice(0, -1)) === true : judged?.code === code)) &&
    (!caller || request?.caller === caller || ('by' in record && record.by === caller)) &&
    (!session || request?.sessionId === session) &&
    (!id || request?.id.startsWith(id) === true) &&
    (!grep || subjectOf(record).includes(grep) || [request?.command].flat().join(' ').includes(grep)) &&
    (!folders || (cwd !== undefined && folders.some((folder) => `${cwd}/`.startsWith(`${folder}/`))))
  );
}

/** Texts that the line of every matching record holds. Looking for them costs far less than parsing it. */
export function needlesOf({ type, verdict, code, caller, session, id, grep }: RecordFilter): string[] {
  // JSON may escape the other characters, and an argv array has quotes where the command has spaces.
  const words = grep?.match(/[!#-[\]-~]+/g) ?? [];
  const starts = [id, code?.replace(/\*$/, '')].map((text) => text && JSON.stringify(text).slice(0, -1));
  const values = [session, caller, verdict, type].map((text) => text && JSON.stringify(text));
  return [...starts, ...words.slice(0, 8), ...values].flatMap((needle) => needle || []);
}

/** The command, or what an action was done to. */
export function subjectOf(record: AuditRecord): string {
  if (record.type === 'action') return record.target;
  return typeof record.command === 'string' ? record.command : JSON.stringify(record.command);
}
