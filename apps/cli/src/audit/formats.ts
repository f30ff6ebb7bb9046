import type { AuditRecord } from '@shellgate/protocol';
import { subjectOf } from '@shellgate/store';
import { visible, visibleLine } from '@shellgate/text';
import { stringify } from 'csv-stringify/sync';
import { shortId } from '../service/ids.ts';

type AuditRecords = AsyncIterable<AuditRecord>;

const COLUMNS = (
  'at type id caller sessionId command intent cwd verdict code reason tier policyVersion model approved by comment ' +
  'status exitCode durationMs stdoutBytes stderrBytes action target chain seq hash'
).split(' ');

export const FORMATS = {
  async *text(records: AuditRecords): AsyncGenerator<string> {
    for await (const record of records) {
      const [who, id] = record.type === 'action' ? [record.by, ''] : [record.caller, shortId(record.id)];
      const fields = [
        record.at.slice(0, 19),
        id.padEnd(8),
        who.padEnd('hook:opencode'.length),
        summaryOf(record).padEnd(30),
        subjectOf(record),
      ];
      yield `${visibleLine(fields.join('  '))}\n`;
    }
  },

  /** JSON's own escapes leave out some characters that a terminal acts on. */
  async *jsonl(records: AuditRecords): AsyncGenerator<string> {
    for await (const record of records) yield `${JSON.stringify(record).replace(/[\p{Cc}\p{Cf}]/gu, jsonEscaped)}\n`;
  },

  /** Every text is quoted, and one that a spreadsheet would take for a formula starts with an apostrophe. */
  async *csv(records: AuditRecords): AsyncGenerator<string> {
    yield stringify([COLUMNS], { bom: true });
    for await (const record of records) {
      const row: Record<string, unknown> = flattened(record);
      const cells = COLUMNS.map((name) => (typeof row[name] === 'string' ? visible(row[name]).trimStart() : row[name]));
      yield stringify([cells], { quoted_string: true, escape_formulas: true, cast: { boolean: String } });
    }
  },
};

export type ExportFormat = keyof typeof FORMATS;

function summaryOf(record: AuditRecord): string {
  switch (record.type) {
    case 'verdict':
      return `${record.verdict} ${record.code}`;
    case 'decision':
      return `${record.selfApproved ? 'self-' : ''}${record.approved ? 'approved' : 'rejected'} by ${record.by}`;
    case 'start':
      return `start, ${record.runs}`;
    case 'outcome':
      return record.result ? `${record.result.outcome} ${record.result.exitCode ?? ''}` : record.status;
    case 'action':
      return record.action;
  }
}

function flattened(record: AuditRecord): Record<string, unknown> {
  if (record.type === 'action') return { ...record };
  const details = record.type === 'verdict' ? record.context : record.type === 'outcome' ? record.result : {};
  return { ...details, ...record, command: subjectOf(record) };
}

function jsonEscaped(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
