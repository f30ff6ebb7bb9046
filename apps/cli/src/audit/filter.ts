import { AuditEntry, type AuditRecord, Colour } from '@shellgate/protocol';
import { type Command, InvalidArgumentError } from 'commander';
import { subjectOf } from './formats.ts';

export interface Filter {
  readonly since?: Date;
  readonly until?: Date;
  readonly type?: string;
  readonly verdict?: string;
  readonly caller?: string;
  readonly session?: string;
  readonly id?: string;
  readonly grep?: string;
}

const TYPES = AuditEntry.options.map(({ shape }) => shape.type.value);
const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export function withFilterFlags(command: Command): Command {
  return command
    .option('--since <time>', 'an age such as 30m, 2h or 7d, or an ISO 8601 date or time', parseTime)
    .option('--until <time>', 'the same, for the end', parseTime)
    .option('--type <type>', TYPES.join(', '), oneOf(TYPES))
    .option('--verdict <colour>', Colour.options.join(', '), oneOf(Colour.options))
    .option('--caller <name>', 'the token that asked or decided')
    .option('--session <id>', 'one session')
    .option('--id <id>', 'one request, by the start of its id')
    .option('--grep <text>', 'text in the command');
}

export async function* filtered(records: AsyncIterable<AuditRecord>, filter: Filter): AsyncGenerator<AuditRecord> {
  for await (const record of records) if (matches(record, filter)) yield record;
}

function matches(record: AuditRecord, { since, until, type, verdict, caller, session, id, grep }: Filter): boolean {
  const request = record.type === 'action' ? undefined : record;
  return (
    (!since || new Date(record.at) >= since) &&
    (!until || new Date(record.at) < until) &&
    (!type || record.type === type) &&
    (!verdict || (record.type === 'verdict' && record.verdict === verdict)) &&
    (!caller || request?.caller === caller || ('by' in record && record.by === caller)) &&
    (!session || request?.sessionId === session) &&
    (!id || request?.id.startsWith(id) === true) &&
    (!grep || subjectOf(record).includes(grep))
  );
}

function parseTime(text: string): Date {
  const [, amount, unit = ''] = /^(\d+) ?([smhdw])$/i.exec(text) ?? [];
  const age = Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? Number.NaN);
  // 01/02/2030 could be either of two days, so only the year-first order is taken.
  const time = new Date(/^\d{4}-\d\d-\d\d/.test(text) ? text : Date.now() - age);
  if (Number.isNaN(time.getTime())) throw new InvalidArgumentError('Give an age such as 2h, or a date as YYYY-MM-DD.');
  return time;
}

function oneOf(choices: readonly string[]): (text: string) => string {
  return (text) => {
    const choice = choices.find((known) => known.toLowerCase() === text.toLowerCase());
    if (!choice) throw new InvalidArgumentError(`Choose one of ${choices.join(', ')}.`);
    return choice;
  };
}
